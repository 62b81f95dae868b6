/* Reads an action and its target, and prints "done" if the action succeeds. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

static void *idle(void *nothing) { return nothing; }

int main(void) {
    char action[32], target[108];
    if (scanf("%31s %107s", action, target) != 2) return 2;
    int number = atoi(target), pair[2], child, flags;
    struct sockaddr_in port = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_un path = {AF_UNIX};
    strcpy(path.sun_path, target);
    struct timespec times[2] = {{5, 0}, {7, 0}};
    struct rlimit none = {0, 0};
    struct stat file;
    pthread_t thread;
#define ON(name, succeeds) \
    if (!strcmp(action, name)) return (succeeds) ? puts("done") < 0 : (perror(target), 1)

    ON("read", open(target, O_RDONLY) >= 0);
    ON("write", (*pair = open(target, O_WRONLY | O_CREAT, 0600)) >= 0 && write(*pair, "x", 1) == 1);
    ON("truncate", !truncate(target, 1));
    ON("remove", !remove(target));
    ON("link", !link(target, "mine"));
    ON("chmod", !chmod(target, 0700));
    ON("chmod-link", !symlink(target, "mine") && !chmod("mine", 0750));
    ON("chmod-input", !fchmod(0, 0700));
    ON("fchmodat2", !syscall(452, AT_FDCWD, target, 0710, 0) || !chmod(target, 0710));
    ON("chown", !chown(target, getuid(), getgid()));
    ON("times", !utimensat(AT_FDCWD, target, times, 0));
    ON("times-input", !futimens(0, times));
    ON("xattr", !setxattr(target, "user.note", "x", 1, 0));
    ON("flags-input", !ioctl(0, FS_IOC_GETFLAGS, &flags) && !ioctl(0, FS_IOC_SETFLAGS, &flags));
    ON("tcp", !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&port, sizeof port));
    ON("udp", sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&port, sizeof port) == 1);
    ON("socket", !connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&path, sizeof path));
    ON("datagram", !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) &&
                       sendto(*pair, "x", 1, 0, (void *)&path, sizeof path) == 1);
    ON("signal", !kill(number, SIGCONT));
    ON("signal-later", !fcntl(0, F_SETOWN, number));
    ON("limit", !prlimit(number, RLIMIT_CORE, &none, 0));
    ON("trace", !ptrace(PTRACE_SEIZE, number, 0, 0));
    ON("share", !shmctl(shmget(IPC_PRIVATE, 1, 0600), IPC_RMID, 0));

    ON("own-file", !chdir(getenv("TMPDIR")) && creat(target, 0600) >= 0 && !chmod(target, 0751) &&
                       !utimensat(AT_FDCWD, target, times, 0) && !stat(target, &file) &&
                       (file.st_mode & 0777) == 0751 && file.st_mtime == 7);
    ON("own-pair", !socketpair(AF_UNIX, SOCK_STREAM, 0, pair) && write(*pair, "x", 1) == 1);
    ON("own-child", (child = fork()) ? !kill(child, SIGKILL) && wait(0) == child : pause());
    ON("own-thread", !pthread_create(&thread, 0, idle, 0) && !pthread_join(thread, 0));
    return 2;
}
