/* What happened in a run, in sentences computed from its own spans. */
#pragma once

#include "model/run.h"

#define WPL_MAX_FINDINGS 3

typedef struct {
  const char *rule; /* a stable name, such as "idle" */
  int64_t stake_ns; /* the time that it is about */
  size_t span;      /* the place to look at, or WPL_NO_SPAN */
  char *headline;
  char *detail;
  char *experiment_title; /* these two are NULL if no next run would teach anything */
  WplRequest *experiment;
} WplFinding;

/* `apply` words the finding, if the rule has something to say of the run. */
typedef struct {
  const char *name;
  bool (*apply)(const WplRun *run, WplFinding *finding);
} WplRule;

/* Of WplFinding, in the order of the rules. */
GPtrArray *wpl_apply_rules(const WplRun *run, const WplRule *rules, size_t n_rules);

/* Of WplFinding, the largest stake first: at most WPL_MAX_FINDINGS, unless the run is a trace. */
GPtrArray *wpl_findings_of(const WplRun *run);

/* Every finding that applies, in the same order. */
GPtrArray *wpl_all_findings_of(const WplRun *run);
