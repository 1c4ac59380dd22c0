#include "ui/verdict.h"

#include "explain/compare.h"
#include "explain/wording.h"
#include "ui/widgets.h"

#define MAX_FIGURES 3

static const WplRun *worst_of(const GPtrArray *runs) {
  static const int gravity[WPL_N_STATUSES] = {[WPL_STATUS_UNCHECKED] = 1,
                                              [WPL_STATUS_SKIP] = 2,
                                              [WPL_STATUS_ERROR] = 3,
                                              [WPL_STATUS_FAIL] = 4};
  const WplRun *worst = g_ptr_array_index(runs, 0);
  for (size_t i = 1; i < runs->len; i++) {
    const WplRun *run = g_ptr_array_index(runs, i);
    if (gravity[run->status] > gravity[worst->status])
      worst = run;
  }
  return worst;
}

static char *sentence_for(const GPtrArray *runs, const WplRun *worst) {
  if (runs->len == 1)
    return wpl_run_verdict(worst);
  if (worst->status == WPL_STATUS_PASS)
    return g_strdup_printf("Every element of %s runs is right.",
                           runs->len == 2 ? "both" : wpl_text_printf("all %u", runs->len).text);
  g_autofree char *name = wpl_run_distinction(worst, runs);
  g_autofree char *verdict = wpl_run_verdict(worst);
  return g_strdup_printf("%s: %s", name, verdict);
}

static GtkWidget *words_new(const GPtrArray *runs, const WplRun *worst) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
  GtkWidget *title = wpl_label_new(wpl_status_title(worst->status), "title-1");
  g_autofree char *sentence = sentence_for(runs, worst);
  GtkWidget *detail = wpl_paragraph_new(sentence, worst->message ? NULL : "dim-label");

  gtk_widget_set_name(title, "verdict");
  if (wpl_status_class(worst->status))
    gtk_widget_add_css_class(title, wpl_status_class(worst->status));
  g_object_set(detail, "ellipsize", PANGO_ELLIPSIZE_END, "lines", 3, "tooltip-text",
               worst->message ? sentence : NULL, NULL);
  gtk_box_append(GTK_BOX(box), title);
  gtk_box_append(GTK_BOX(box), detail);

  if (runs->len == 1 && wpl_run_shown_output(worst)) {
    g_autofree char *output = wpl_printable(wpl_run_shown_output(worst));
    GtkWidget *line = wpl_line_new(output, "monospace heading");
    g_object_set(line, "margin-top", 4, "tooltip-text", output, NULL);
    gtk_box_append(GTK_BOX(box), line);
  }
  return box;
}

static GtkWidget *figure_new(const char *value, const char *caption) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                GTK_ALIGN_CENTER, "margin-start", 12, NULL);
  GtkWidget *label = wpl_line_new(caption, "dim-label");
  g_object_set(label, "max-width-chars", 22, "width-chars",
               (int)MIN(g_utf8_strlen(caption, -1), 10), NULL);
  gtk_box_append(GTK_BOX(box), wpl_label_new(value, "figure"));
  gtk_box_append(GTK_BOX(box), label);
  return box;
}

static void add_figures(GtkBox *box, const GPtrArray *runs) {
  if (runs->len == 1) {
    g_autoptr(GArray) figures = wpl_run_figures(g_ptr_array_index(runs, 0));
    for (size_t i = 0; i < figures->len; i++) {
      const WplFact *figure = &g_array_index(figures, WplFact, i);
      gtk_box_append(box, figure_new(figure->value, figure->name));
    }
    return;
  }
  for (size_t i = 0; i < MIN(runs->len, MAX_FIGURES); i++) {
    const WplRun *run = g_ptr_array_index(runs, i);
    g_autofree char *name = wpl_run_distinction(run, runs);
    gtk_box_append(box, figure_new(wpl_format_time(wpl_run_time_ns(run)).text, name));
  }
}

GtkWidget *wpl_verdict_new(const GPtrArray *runs) {
  const WplRun *worst = worst_of(runs);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 16);
  GtkWidget *badge = wpl_status_icon_new(worst->status);
  gtk_widget_add_css_class(badge, "status-badge");
  gtk_widget_set_valign(badge, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(box), badge);
  gtk_box_append(GTK_BOX(box), words_new(runs, worst));
  /* What went wrong needs the room more than the figures of a wrong run do. */
  if (!worst->message)
    add_figures(GTK_BOX(box), runs);
  return box;
}
