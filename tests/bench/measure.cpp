// measure RUNS INPUT PROGRAM ARGUMENT...
// Runs a whole process RUNS times, with INPUT on standard input and output to /dev/null, and prints
// the median seconds, the peak bytes and the mean seconds of processor time. A child's peak starts
// from its parent's size, so the parent must be this small.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  std::vector<double> seconds(std::max(std::strtoul(argv[1], nullptr, 10), 1UL));
  long peak_kib = 0;
  double busy = 0;
  for (double& elapsed : seconds) {
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
      dup2(open(argv[2], O_RDONLY), STDIN_FILENO);
      dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
      execv(argv[3], argv + 3);
      _exit(127);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) return 1;
    elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    peak_kib = std::max(peak_kib, usage.ru_maxrss);
    for (const timeval time : {usage.ru_utime, usage.ru_stime}) {
      busy += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
  }
  std::sort(seconds.begin(), seconds.end());
  std::printf("%.9f %ld %.6f\n", seconds[seconds.size() / 2], peak_kib * 1024,
              busy / static_cast<double>(seconds.size()));
}
