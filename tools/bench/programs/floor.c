// The least that running a list of programs can cost: posix_spawn and waitpid.
//
// Usage: floor WORKERS PLAN. A line of the plan is a chain of commands, each
// "STDIN STDOUT PROGRAM ARG... ;", and the workers take the lines in turn.
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void run(char **words) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, words[0], O_RDONLY, 0);
    // ext4 writes a truncated file to disk when it is closed, but not a new one.
    if (strcmp(words[1], "/dev/null") != 0) unlink(words[1]);
    posix_spawn_file_actions_addopen(&files, 1, words[1], O_WRONLY | O_CREAT, 0644);
    char *env[] = {NULL};
    pid_t pid;
    int status;
    if (posix_spawn(&pid, words[2], &files, NULL, words + 2, env) != 0 || waitpid(pid, &status, 0) < 0 ||
        !WIFEXITED(status) || (WEXITSTATUS(status) != 0 && WEXITSTATUS(status) != 42)) {
        fprintf(stderr, "%s failed\n", words[2]);
        exit(1);
    }
    posix_spawn_file_actions_destroy(&files);
}

static void work(const char *path, int worker, int workers) {
    FILE *plan = fopen(path, "r");
    if (!plan) exit(1);
    char line[4096], *words[32];
    for (int number = 0; fgets(line, sizeof line, plan); number++) {
        if (number % workers != worker) continue;
        int count = 0;
        for (char *word = strtok(line, " \n"); word; word = strtok(NULL, " \n")) {
            words[count++] = word;
            if (*word != ';') continue;
            words[count - 1] = NULL;
            run(words);
            count = 0;
        }
    }
    exit(0);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int workers = atoi(argv[1]), status, failed = 0;
    for (int worker = 0; worker < workers; worker++)
        if (fork() == 0) work(argv[2], worker, workers);
    while (wait(&status) > 0) failed |= status != 0;
    return failed;
}
