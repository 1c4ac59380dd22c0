/* NVTX's ranges. CUPTI could take them, but it would then start at the first range, and a process
 * that forks after that leaves its children unable to use CUDA. */
#include "gpu/recorder/recorder.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#define MAX_DEPTH 256

WPL_EXPORTED int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table);

/* The thread's open ranges, of all domains. Those past the limit are only counted. */
static _Thread_local struct {
  nvtxDomainHandle_t domain;
  uint32_t id;
} stack[MAX_DEPTH];
static _Thread_local int depth;

typedef struct {
  char text[1024];
} Narrow;

/* As UTF-8, whatever the program's locale. */
static Narrow narrow(const wchar_t *wide) {
  Narrow out = {""};
  for (size_t at = 0; wide && *wide && at + 5 < sizeof out.text; wide++) {
    const uint32_t code = (uint32_t)*wide;
    const int n_more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    out.text[at++] = (char)(n_more ? 0xFF80U >> n_more | code >> 6 * n_more : code);
    for (int i = n_more - 1; i >= 0; i--)
      out.text[at++] = (char)(0x80 | (code >> 6 * i & 0x3F));
  }
  return out;
}

static nvtxRangeId_t start(const char *name) {
  static atomic_uint last_id;
  const uint32_t id = ++last_id;
  wpl_recorder_mark(id, name ?: "");
  return id;
}

static nvtxRangeId_t start_wide(const wchar_t *name) {
  return start(narrow(name).text);
}

static nvtxRangeId_t start_described(const nvtxEventAttributes_t *event) {
  switch (event ? event->messageType : NVTX_MESSAGE_UNKNOWN) {
  case NVTX_MESSAGE_TYPE_ASCII:
    return start(event->message.ascii);
  case NVTX_MESSAGE_TYPE_UNICODE:
    return start_wide(event->message.unicode);
  case NVTX_MESSAGE_TYPE_REGISTERED:
    return start((const char *)event->message.registered);
  default:
    return start("");
  }
}

static nvtxRangeId_t start_in(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
  return start_described(event);
}

static void end(nvtxRangeId_t id) {
  wpl_recorder_mark((uint32_t)id, NULL);
}

static void end_in(nvtxDomainHandle_t domain, nvtxRangeId_t id) {
  end(id);
}

static int remember(nvtxDomainHandle_t domain, nvtxRangeId_t id) {
  if (depth < MAX_DEPTH) {
    stack[depth].domain = domain;
    stack[depth].id = (uint32_t)id;
  }
  return depth++;
}

static int push(const char *name) {
  return remember(NULL, depth < MAX_DEPTH ? start(name) : 0);
}

static int push_wide(const wchar_t *name) {
  return push(narrow(name).text);
}

static int push_in(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
  return remember(domain, depth < MAX_DEPTH ? start_described(event) : 0);
}

static int push_described(const nvtxEventAttributes_t *event) {
  return push_in(NULL, event);
}

static int pop_in(nvtxDomainHandle_t domain) {
  if (depth > MAX_DEPTH)
    return --depth;
  int level = depth - 1;
  while (level >= 0 && stack[level].domain != domain)
    level--;
  if (level >= 0) {
    end(stack[level].id);
    depth--;
    memmove(&stack[level], &stack[level + 1], (size_t)(depth - level) * sizeof *stack);
  }
  return level;
}

static int pop(void) {
  return pop_in(NULL);
}

typedef struct Registered {
  struct Registered *next;
  char text[];
} Registered;

/* A handle is a copy of its string. The list keeps a leak checker from blaming the program. */
static nvtxStringHandle_t register_string(nvtxDomainHandle_t domain, const char *text) {
  static Registered *_Atomic latest;
  const size_t size_bytes = strlen(text ?: "") + 1;
  Registered *copy = malloc(sizeof *copy + size_bytes);
  if (!copy)
    return NULL;
  copy->next = atomic_exchange(&latest, copy);
  return memcpy(copy->text, text ?: "", size_bytes);
}

static nvtxStringHandle_t register_wide(nvtxDomainHandle_t domain, const wchar_t *text) {
  return register_string(domain, narrow(text).text);
}

/* One name is one domain, wherever it is made, so the handle is a hash that is never followed. */
static nvtxDomainHandle_t create_domain(const char *name) {
  uintptr_t hash = 0;
  for (; name && *name; name++)
    hash = hash * 257 + (unsigned char)*name;
  return (nvtxDomainHandle_t)(hash << 1 | 1);
}

static nvtxDomainHandle_t create_wide(const wchar_t *name) {
  return create_domain(narrow(name).text);
}

#define ROW(id, function) [NVTX_CBID_##id] = (NvtxFunctionPointer)(function)

static const NvtxFunctionPointer plain[NVTX_CBID_CORE_SIZE] = {
    ROW(CORE_RangeStartA, start),
    ROW(CORE_RangeStartW, start_wide),
    ROW(CORE_RangeStartEx, start_described),
    ROW(CORE_RangeEnd, end),
    ROW(CORE_RangePushA, push),
    ROW(CORE_RangePushW, push_wide),
    ROW(CORE_RangePushEx, push_described),
    ROW(CORE_RangePop, pop),
};

static const NvtxFunctionPointer in_domains[NVTX_CBID_CORE2_SIZE] = {
    ROW(CORE2_DomainRangeStartEx, start_in),
    ROW(CORE2_DomainRangeEnd, end_in),
    ROW(CORE2_DomainRangePushEx, push_in),
    ROW(CORE2_DomainRangePop, pop_in),
    ROW(CORE2_DomainRegisterStringA, register_string),
    ROW(CORE2_DomainRegisterStringW, register_wide),
    ROW(CORE2_DomainCreateA, create_domain),
    ROW(CORE2_DomainCreateW, create_wide),
};

static bool fill(const NvtxExportTableCallbacks *callbacks, NvtxCallbackModule module,
                 const NvtxFunctionPointer *functions, unsigned count) {
  NvtxFunctionTable table = NULL;
  unsigned size = 0;
  if (!callbacks->GetModuleFunctionTable(module, &table, &size))
    return false;
  for (unsigned i = 0; i < count && i < size; i++)
    if (functions[i] && table[i])
      *table[i] = functions[i];
  return true;
}

/* Each library that uses NVTX calls this once. The oldest have no domains. */
int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table) {
  const NvtxExportTableCallbacks *callbacks = get_table(NVTX_ETID_CALLBACKS);
  if (!callbacks || !fill(callbacks, NVTX_CB_MODULE_CORE, plain, NVTX_CBID_CORE_SIZE))
    return 0;
  fill(callbacks, NVTX_CB_MODULE_CORE2, in_domains, NVTX_CBID_CORE2_SIZE);
  return 1;
}
