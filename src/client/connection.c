#include "client/connection.h"

#include "base/i18n.h"
#include "base/units.h"
#include "client/stderr-relay.h"
#include "config.h"
#include "kernel/build-folder.h"

#include <errno.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/wait.h>

#define WORKER_NAME "warpline-worker"
#define MAX_LINE_BYTES (256 * WPL_MIB)

/* A killed process is gone in about 100 ms, unless it has gigabytes to unpin. */
#define EXIT_WAIT_NS (500 * WPL_NS_PER_MS)
#define LAST_WAIT_NS (20 * WPL_NS_PER_S)

/* How often a command that is slow to start its worker is asked what it has said. */
#define NEWS_NS (200 * WPL_NS_PER_MS)

/* The statuses of a shell that finds no such program, and of an ssh that fails by itself. */
#define STATUS_NOT_FOUND 127
#define STATUS_NO_CONNECTION 255

struct WplConnection {
  GPid pid; /* 0 once it has been reaped */
  int wait_status;
  int to_fd;
  int from_fd;
  WplSink *to;
  GString *received;
  WplStderrRelay *relay;  /* NULL for this program's own worker */
  WplBuildFolder *folder; /* the TMPDIR of this program's own worker, which may well be killed */
  bool has_greeted;
};

char *wpl_own_worker(void) {
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(self ? self : ".");
  g_autofree char *beside = g_build_filename(folder, WORKER_NAME, NULL);
  return g_strdup(self && g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : WORKER_NAME);
}

static WplConnection *spawn(const char *command, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_auto(GStrv) argv =
      command ? NULL : g_memdup2((char *[]){wpl_own_worker(), NULL}, 2 * sizeof(char *));
  WplConnection connection = {0};
  int stderr_fd = -1;
  g_autoptr(WplBuildFolder) folder = command ? NULL : wpl_build_folder_new(NULL);
  g_auto(GStrv) environment =
      folder ? g_environ_setenv(g_get_environ(), "TMPDIR", folder, TRUE) : NULL;

  /* Writing to a dead worker must be an error to handle, not the end of this process. */
  signal(SIGPIPE, SIG_IGN);
  if ((command && !g_shell_parse_argv(command, NULL, &argv, &cause)) ||
      !g_spawn_async_with_pipes(NULL, argv, environment,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                    G_SPAWN_CLOEXEC_PIPES,
                                NULL, NULL, &connection.pid, &connection.to_fd, &connection.from_fd,
                                command ? &stderr_fd : NULL, &cause)) {
    wpl_set_error(error, WPL_CAUSE_NO_DEVICE, _("The worker cannot be started: %s."),
                  cause->message);
    return NULL;
  }
  connection.to = wpl_sink_new_for_fd(connection.to_fd);
  connection.received = g_string_new(NULL);
  connection.folder = g_steal_pointer(&folder);
  connection.relay = command ? wpl_stderr_relay_new(stderr_fd) : NULL;
  return g_memdup2(&connection, sizeof connection);
}

static bool reap_within(WplConnection *connection, int64_t wait_ns) {
  const int64_t deadline_ns = wpl_now_ns() + wait_ns;
  while (connection->pid != 0) {
    if (waitpid(connection->pid, &connection->wait_status, WNOHANG) != 0)
      connection->pid = 0;
    else if (wpl_now_ns() >= deadline_ns)
      return false;
    else
      g_usleep(1000);
  }
  return true;
}

static gint n_dying;

static void *reap_later(void *pid) {
  waitpid(GPOINTER_TO_INT(pid), NULL, 0);
  g_atomic_int_add(&n_dying, -1);
  return NULL;
}

void wpl_connections_wait_for_dying(void) {
  const int64_t deadline_ns = wpl_now_ns() + LAST_WAIT_NS;
  while (g_atomic_int_get(&n_dying) > 0 && wpl_now_ns() < deadline_ns)
    g_usleep(1000);
}

void wpl_connection_close(WplConnection *connection, int64_t grace_ns) {
  wpl_sink_free(connection->to);
  close(connection->to_fd);
  if (!reap_within(connection, grace_ns)) {
    kill(connection->pid, SIGKILL);
    if (!reap_within(connection, EXIT_WAIT_NS)) {
      g_atomic_int_add(&n_dying, 1);
      g_thread_unref(g_thread_new("reaper", reap_later, GINT_TO_POINTER(connection->pid)));
    }
  }
  close(connection->from_fd);
  g_clear_pointer(&connection->folder, wpl_build_folder_remove);
  g_clear_pointer(&connection->relay, wpl_stderr_relay_free);
  g_string_free(connection->received, TRUE);
  g_free(connection);
}

bool wpl_connection_is_lost(const WplConnection *connection) {
  GPollFD from = {connection->from_fd, G_IO_HUP, 0};
  return g_poll(&from, 1, 0) > 0;
}

/* A sentence to add to a message, or an empty one. */
static char *last_words(const WplConnection *connection) {
  g_autofree char *line = connection->relay ? wpl_stderr_relay_last_line(connection->relay) : NULL;
  return line ? g_strdup_printf(_(" The last that it said was “%s”."), line) : g_strdup("");
}

static bool fail_as_ended(const WplConnection *connection, int status, GError **error) {
  g_autofree char *said = last_words(connection);
  if (status == STATUS_NOT_FOUND && !connection->has_greeted)
    return wpl_fail(error, WPL_CAUSE_BROKE,
                    _("The command did not find warpline-worker. Install Warpline on that machine, "
                      "or give the worker’s whole path.%s"),
                    said);
  if (status == STATUS_NO_CONNECTION && connection->relay)
    return wpl_fail(error, WPL_CAUSE_BROKE, "%s%s",
                    connection->has_greeted
                        ? _("The connection to the worker was lost. The next run connects again.")
                        : _("The command could not connect, or could not log in."),
                    said);
  return wpl_fail(error, WPL_CAUSE_BROKE,
                  _("The worker ended with status %d before it answered.%s"), status, said);
}

static bool fail_as_dead(WplConnection *connection, GError **error) {
  if (!reap_within(connection, EXIT_WAIT_NS))
    return wpl_fail(error, WPL_CAUSE_BROKE, _("The worker closed its pipe without an answer."));
  const int status = connection->wait_status;
  if (!WIFSIGNALED(status))
    return fail_as_ended(connection, WEXITSTATUS(status), error);
  return wpl_fail(error, WPL_CAUSE_BROKE, _("The worker was ended by signal %d (%s).%s"),
                  WTERMSIG(status), g_strsignal(WTERMSIG(status)),
                  WTERMSIG(status) == SIGKILL ? _(" The system may have run out of memory.") : "");
}

bool wpl_connection_send(WplConnection *connection, const WplMessage *message, GError **error) {
  return wpl_message_send(connection->to, message, NULL) || fail_as_dead(connection, error);
}

static bool wait_for_bytes(const WplConnection *connection, WplPatience patience, GError **error) {
  for (GPollFD fds[2] = {{connection->from_fd, G_IO_IN, 0}};;) {
    const int64_t left_ns = patience.deadline_ns - wpl_now_ns();
    if (g_cancellable_set_error_if_cancelled(patience.cancellable, error))
      return false;
    if (left_ns <= 0) {
      g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, _("Out of time"));
      return false;
    }
    if (fds[0].revents)
      return true;

    const bool can_cancel = g_cancellable_make_pollfd(patience.cancellable, &fds[1]);
    g_poll(fds, can_cancel ? 2 : 1, (int)MIN(left_ns / WPL_NS_PER_MS + 1, INT32_MAX));
    if (can_cancel)
      g_cancellable_release_fd(patience.cancellable);
  }
}

static GString *read_line(WplConnection *connection, WplPatience patience, GError **error) {
  GString *received = connection->received;
  const char *end = memchr(received->str, '\n', received->len);
  while (!end) {
    char bytes[65536];
    if (!wait_for_bytes(connection, patience, error))
      return NULL;
    const ssize_t length = read(connection->from_fd, bytes, sizeof bytes);
    if (length < 0 && errno == EINTR)
      continue;
    if (length <= 0) {
      fail_as_dead(connection, error);
      return NULL;
    }
    if (received->len > MAX_LINE_BYTES) {
      wpl_set_error(error, WPL_CAUSE_BROKE, _("The worker sent a line that does not end."));
      return NULL;
    }
    g_string_append_len(received, bytes, length);
    end = memchr(received->str + received->len - length, '\n', (size_t)length);
  }
  GString *line = g_string_new_len(received->str, end - received->str);
  g_string_erase(received, 0, (gssize)line->len + 1);
  return line;
}

WplMessage *wpl_connection_receive(WplConnection *connection, WplPatience patience,
                                   GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(GString) line = read_line(connection, patience, error);
  WplMessage *message = line ? wpl_message_parse(line->str, line->len, &cause) : NULL;
  if (cause)
    wpl_set_error(error, WPL_CAUSE_BROKE, _("The worker's answer cannot be read: %s."),
                  cause->message);
  return message;
}

/* The next line, telling meanwhile of what the command says. */
static GString *await_line(WplConnection *connection, WplPatience patience, GError **error) {
  while (connection->relay) {
    g_autoptr(GError) cause = NULL;
    const bool is_queued = wpl_stderr_relay_tells_of_queue(connection->relay);
    const int64_t news_ns = wpl_now_ns() + NEWS_NS;
    if (!is_queued && news_ns > patience.deadline_ns)
      break;
    GString *line = read_line(connection, (WplPatience){news_ns, patience.cancellable}, &cause);
    if (!g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)) {
      if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
      return line;
    }
    g_autofree char *said = wpl_stderr_relay_last_line(connection->relay);
    g_autofree char *stage =
        g_strjoin(": ", is_queued ? _("Waiting in a queue") : _("Connecting"), said, NULL);
    wpl_progress_report(patience.progress, stage, 0);
  }
  return read_line(connection, patience, error);
}

/* Whatever starts the worker may print first, even without ending its line. */
static bool read_greeting(WplConnection *connection, WplPatience patience, GError **error) {
  for (;;) {
    g_autoptr(GString) line = await_line(connection, patience, error);
    if (!line)
      return false;
    const char *last = g_strrstr(line->str, "{\"warpline_worker\"") ?: line->str;
    g_autoptr(WplMessage) message = wpl_message_parse(last, strlen(last), NULL);
    if (message && message->type == WPL_MESSAGE_HELLO)
      return message->protocol == WPL_PROTOCOL_VERSION ||
             wpl_fail(error, WPL_CAUSE_NO_DEVICE,
                      _("The worker speaks protocol %s, and Warpline %s speaks protocol %d. Use "
                        "the same version of both."),
                      wpl_format_count(message->protocol).text, WPL_VERSION, WPL_PROTOCOL_VERSION);
  }
}

WplConnection *wpl_connection_open(const char *command, WplPatience patience, GError **error) {
  g_autoptr(GError) cause = NULL;
  WplConnection *connection = spawn(command, error);
  if (!connection)
    return NULL;
  if (read_greeting(connection, patience, &cause)) {
    connection->has_greeted = true;
    if (connection->relay)
      wpl_stderr_relay_forget(connection->relay);
    return connection;
  }

  g_autofree char *said = last_words(connection);
  wpl_connection_close(connection, 0);
  if (cause && cause->domain == WPL_ERROR)
    cause->code = WPL_CAUSE_NO_DEVICE;
  if (command && g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    wpl_set_error(error, WPL_CAUSE_BROKE,
                  _("The command had not started the worker by the time-out. It may be waiting for "
                    "a password or in a queue.%s"),
                  said);
  else
    g_propagate_error(error, g_steal_pointer(&cause));
  return NULL;
}
