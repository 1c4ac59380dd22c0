-- The shape of an Nsight Systems export. It has no memset table, and its columns are out of order.
PRAGMA page_size = 512;
CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);
INSERT INTO StringIds VALUES (1, 'add(int *)'), (2, 'cudaLaunchKernel_v7000'),
  (3, 'cudaDeviceSynchronize_v3020'), (4, 'PASSWORD=hunter2'), (5, 'inner');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (newColumn, end, start, deviceId, streamId, correlationId,
  globalPid, demangledName, registersPerThread, staticSharedMemory, dynamicSharedMemory,
  gridX, gridY, gridZ, blockX, blockY, blockZ);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES
  ('x', 5300, 5000, 0, 7, 9, 42 << 24, 1, 16, 1024, 64, 4, 1, 1, 256, 1, 1);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, end, deviceId, streamId, bytes, copyKind, srcKind,
  dstKind);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (2000, 3000, 0, 7, 4096, 1, 0, 2),
  (6000, 6500, 0, 7, 1024, 2, 2, 1);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, globalTid, correlationId, nameId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (4000, 4500, 42 << 24 | 43, 9, 2),
  (4700, 6600, 42 << 24 | 43, 10, 3);
CREATE TABLE NVTX_EVENTS (start, end, eventType, text, textId, globalTid);
INSERT INTO NVTX_EVENTS VALUES (1000, 7000, 59, 'outer', NULL, 42 << 24 | 43),
  (3900, 4600, 60, NULL, 5, 42 << 24 | 43), (1500, NULL, 34, 'a mark', NULL, 42 << 24 | 43);
