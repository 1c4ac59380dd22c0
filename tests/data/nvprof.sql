-- The program of nsight.sql, in the shape of an nvprof file.
PRAGMA page_size = 512;
CREATE TABLE StringTable (_id_ INTEGER PRIMARY KEY, value TEXT);
INSERT INTO StringTable VALUES (1, '_Z3addPi'), (2, 'outer'), (3, 'inner');
CREATE TABLE CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL (start, end, deviceId, streamId, correlationId,
  name, registersPerThread, staticSharedMemory, dynamicSharedMemory,
  gridX, gridY, gridZ, blockX, blockY, blockZ);
INSERT INTO CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL VALUES
  (5000, 5300, 0, 7, 9, 1, 16, 1024, 64, 4, 1, 1, 256, 1, 1);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, end, deviceId, streamId, bytes, copyKind, srcKind,
  dstKind);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (2000, 3000, 0, 7, 4096, 1, 1, 3),
  (6000, 6500, 0, 7, 1024, 2, 3, 2);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (cbid, start, end, processId, threadId, correlationId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (211, 4000, 4500, 42, 43, 9),
  (165, 4700, 6600, 42, 43, 10);
CREATE TABLE CUPTI_ACTIVITY_KIND_MARKER (flags, timestamp, id, name, objectId);
INSERT INTO CUPTI_ACTIVITY_KIND_MARKER VALUES (2, 1000, 1, 2, x'2a0000002b000000'),
  (2, 3900, 2, 3, x'2a0000002b000000'), (4, 4600, 2, 0, NULL), (4, 7000, 1, 0, NULL);
