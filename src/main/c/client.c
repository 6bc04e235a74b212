// The client of the compile server. Whet compiles this file for itself: Java cannot start in the time that gcc takes
// to compile a small file.
//
//     client ROOT ARG...        does what `ROOT/whet cc ARG...` would
//
// It sends its directory and arguments, and gets back a plan (see Plan.java), which it carries out with its own
// environment, umask and streams. It knows only how to succeed. Whatever goes wrong, it prints nothing and becomes a
// Whet that compiles in-process, which reports the failure, if there still is one.
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

// A working server speaks several times a second, and starts in less than one.
enum { PATIENCE_SECONDS = 20 };

// The whole of a server's environment. Clients that differ in one of these get different servers.
static const char *const SHARED_VARIABLES[] = {
    "TZ", "SOURCE_DATE_EPOCH", "CPATH", "C_INCLUDE_PATH", "WHET_SERVER_IDLE", NULL};

// With any of these set, the user means this very process: to tune its JVM, or as the linker of another Whet.
static const char *const IN_PROCESS_VARIABLES[] = {
    "JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "WHET_IS_LINKING", NULL};

static const char *root;
static char **command_line;

static char *join(const char *first, const char *second) {
    char *joined;
    if (asprintf(&joined, "%s%s", first, second) < 0) abort();
    return joined;
}

static _Noreturn void compile_in_process(void) {
    command_line[0] = join(root, "/whet");
    command_line[1] = "cc";
    setenv("WHET_SERVER", "off", true);
    execv(command_line[0], command_line);
    perror(command_line[0]);
    exit(70);
}

static void need(bool condition) {
    if (!condition) compile_in_process();
}

static bool copy(int from, int to) {
    static char buffer[1 << 16];
    ssize_t size;
    while ((size = read(from, buffer, sizeof buffer)) > 0) {
        for (ssize_t done = 0, written; done < size; done += written) {
            if ((written = write(to, buffer + done, size - done)) < 0) return false;
        }
    }
    return size == 0;
}

// ---- Finding the server

// FNV-1a.
static void mix(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
}

static void mix_file(uint64_t *hash, const char *path, bool with_version) {
    struct stat file;
    need(stat(path, &file) == 0);
    mix(hash, &file.st_dev, sizeof file.st_dev);
    mix(hash, &file.st_ino, sizeof file.st_ino);
    if (with_version) mix(hash, &file.st_ctim, sizeof file.st_ctim);
}

// A server inherits much from the client that starts it, so it serves only clients that would have started the same
// one: the same build of Whet, view of the files, groups, share of the machine and variables.
static uint64_t server_name(void) {
    uint64_t hash = 0xcbf29ce484222325;
    mix_file(&hash, join(root, "/target/launcher/whet.jar"), true);
    mix_file(&hash, "/", false);
    mix_file(&hash, "/proc/self/ns/mnt", false);

    gid_t groups[256] = {getegid()};
    need(getgroups(255, groups + 1) >= 0);
    mix(&hash, groups, sizeof groups);

    cpu_set_t processors = {0};
    need(sched_getaffinity(0, sizeof processors, &processors) == 0);
    mix(&hash, &processors, sizeof processors);
    int niceness = getpriority(PRIO_PROCESS, 0);
    mix(&hash, &niceness, sizeof niceness);

    for (const char *const *name = SHARED_VARIABLES; *name; name++) {
        const char *value = getenv(*name);
        mix(&hash, *name, strlen(*name));
        if (value) mix(&hash, value, strlen(value) + 1);
    }
    return hash;
}

static char *private_folder(void) {
    const char *parent = getenv("XDG_RUNTIME_DIR");
    if (!parent || *parent != '/') parent = getenv("TMPDIR");
    if (!parent || *parent != '/') parent = "/tmp";
    char *path;
    need(asprintf(&path, "%s/whet-%u", parent, geteuid()) >= 0);
    mkdir(path, 0700);
    struct stat folder;
    need(lstat(path, &folder) == 0 && S_ISDIR(folder.st_mode));
    need(folder.st_uid == geteuid() && (folder.st_mode & 0777) == 0700);
    return path;
}

static int try_connecting(const struct sockaddr_un *address) {
    int server = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    need(setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0);
    need(setsockopt(server, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) == 0);
    if (connect(server, (const struct sockaddr *)address, sizeof *address) != 0) {
        close(server);
        return -1;
    }
    struct ucred peer;
    socklen_t size = sizeof peer;
    need(getsockopt(server, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid());
    return server;
}

// The server keeps nothing of the client's: no terminal, directory or descriptor, such as a pipe that make waits on.
static void become_server(const char *folder, const char *socket_path, int ready) {
    char *environment[sizeof SHARED_VARIABLES / sizeof *SHARED_VARIABLES] = {NULL};
    for (int i = 0, count = 0; SHARED_VARIABLES[i]; i++) {
        const char *value = getenv(SHARED_VARIABLES[i]);
        if (value) environment[count++] = join(join(SHARED_VARIABLES[i], "="), value);
    }
    int nothing = open("/dev/null", O_RDWR);
    if (chdir(folder) != 0 || dup2(nothing, 0) < 0 || dup2(ready, 1) < 0 || dup2(nothing, 2) < 0) return;
    closefrom(3);
    umask(0); // The folder is private, and each client applies its own mask to what it copies from there.
    char *script = join(root, "/scripts/server");
    execle(script, script, socket_path, (char *)NULL, environment);
}

// Returns when the new server has closed its standard output, because it is listening or has failed.
static void start_server(const char *folder, const char *socket_path) {
    int ready[2];
    need(pipe2(ready, O_CLOEXEC) == 0);
    pid_t child = fork();
    if (child == 0) {
        if (setsid() >= 0 && fork() == 0) become_server(folder, socket_path, ready[1]);
        _exit(0);
    }
    close(ready[1]);
    need(child > 0);
    waitpid(child, NULL, 0);
    need(poll(&(struct pollfd){.fd = ready[0], .events = POLLIN}, 1, PATIENCE_SECONDS * 1000) == 1);
}

static int connect_to_server(void) {
    char *folder = private_folder();
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = snprintf(address.sun_path, sizeof address.sun_path, "%s/%016lx", folder, server_name());
    need(length < sizeof address.sun_path);
    int server = try_connecting(&address);
    if (server >= 0) return server;

    // Of the clients that arrive together, one starts the server and the rest wait here.
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    need(flock(lock, LOCK_EX) == 0);
    if ((server = try_connecting(&address)) < 0) {
        unlink(address.sun_path);
        start_server(folder, address.sun_path);
        server = try_connecting(&address);
    }
    close(lock);
    need(server >= 0);
    return server;
}

// ---- Talking to it, in words that each end with a zero byte. A list is its length and then its words.

static void send_request(int server, int count, char **arguments) {
    char *text, *directory = getcwd(NULL, 0);
    size_t size;
    FILE *request = open_memstream(&text, &size);
    need(directory && request);
    fprintf(request, "%s%c%d%c", directory, 0, count, 0);
    for (int i = 0; i < count; i++) fprintf(request, "%s%c", arguments[i], 0);
    need(fclose(request) == 0 && send(server, text, size, MSG_NOSIGNAL) == (ssize_t)size);
}

// Empty words only show that the server is alive.
static char *next_word(FILE *plan, bool skip_empty) {
    char *word = NULL;
    size_t capacity = 0;
    do {
        ssize_t size = getdelim(&word, &capacity, 0, plan);
        need(size > 0 && word[size - 1] == 0);
    } while (skip_empty && !*word);
    return word;
}

static char **next_list(FILE *plan) {
    size_t count = strtoul(next_word(plan, true), NULL, 10);
    char **words = calloc(count + 1, sizeof *words);
    need(words && count > 0);
    for (size_t i = 0; i < count; i++) words[i] = next_word(plan, false);
    return words;
}

// ---- Carrying out the plan

static void run_tool(const char *output, const char *messages, char **command) {
    pid_t child = fork();
    if (child == 0) {
        int out = open(output, O_WRONLY | O_APPEND | O_CLOEXEC), log = open(messages, O_WRONLY | O_APPEND | O_CLOEXEC);
        int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
        setenv("WHET_IS_LINKING", "1", true);
        if (dup2(nothing, 0) >= 0 && dup2(out, 1) >= 0 && dup2(log, 2) >= 0) execvp(command[0], command);
        _exit(1);
    }
    int status;
    need(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

// The file appears whole or not at all, and no signal can leave its draft behind.
static void install(const char *made, const char *path) {
    struct stat file;
    int from = open(made, O_RDONLY | O_CLOEXEC);
    need(fstat(from, &file) == 0);
    const char *slash = strrchr(path, '/');
    char *draft;
    need(asprintf(&draft, "%.*s.whet-%d", slash ? (int)(slash + 1 - path) : 0, path, getpid()) >= 0);

    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    int to = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file.st_mode & 0777);
    bool installed = to >= 0 && copy(from, to) && close(to) == 0 && rename(draft, path) == 0;
    if (to >= 0 && !installed) unlink(draft);
    sigprocmask(SIG_SETMASK, &before, NULL);
    need(installed);
    close(from);
}

// The last step, because what has been printed cannot be taken back.
static int show(const char *output, const char *messages) {
    int out = open(output, O_RDONLY | O_CLOEXEC), err = open(messages, O_RDONLY | O_CLOEXEC);
    need(out >= 0 && err >= 0);
    copy(err, STDERR_FILENO);
    if (copy(out, STDOUT_FILENO)) return 0;
    perror("whet: error");
    return 1;
}

static bool is_unlimited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    root = argv[1];
    command_line = argv;
    for (const char *const *name = IN_PROCESS_VARIABLES; *name; name++) need(!getenv(*name));
    need(is_unlimited(RLIMIT_CPU) && is_unlimited(RLIMIT_AS));
    need(is_unlimited(RLIMIT_DATA) && is_unlimited(RLIMIT_FSIZE));
    // The number of a closed stream would go to the socket.
    for (int stream = 0; stream <= STDERR_FILENO; stream++) need(fcntl(stream, F_GETFD) >= 0);

    int server = connect_to_server();
    send_request(server, argc - 2, argv + 2);
    FILE *plan = fdopen(server, "r");
    need(plan);
    while (true) {
        char **step = next_list(plan);
        if (strcmp(step[0], "run") == 0) run_tool(step[1], step[2], step + 3);
        else if (strcmp(step[0], "install") == 0) install(step[1], step[2]);
        else return show(step[1], step[2]);
    }
}
