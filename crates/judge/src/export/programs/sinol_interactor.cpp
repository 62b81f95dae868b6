// Sinol interactor: soc PROCESSES READ_FD WRITE_FD < TEST
#include <csignal>

#include "output.h"

int main(int count, char** arguments) {
    require_of_jury(count >= 4);
    // A solution that has ended is judged by what it wrote.
    std::signal(SIGPIPE, SIG_IGN);
    std::FILE* to_solution = fdopen(std::atoi(arguments[3]), "w");
    require_of_jury(to_solution != nullptr);
    std::FILE* from_solution = fdopen(std::atoi(arguments[2]), "r");
    std::string fault = output_fault(stdin, from_solution, to_solution);
    if (!fault.empty() && std::feof(from_solution)) {
        // The solution may have crashed or been stopped, which any verdict from here would hide.
        // After a silent death by SIGPIPE, SIO2 reports the solution's own failure, or else WA.
        std::signal(SIGPIPE, SIG_DFL);
        std::raise(SIGPIPE);
    }
    std::printf(fault.empty() ? "OK\n%s\n100\n" : "WRONG\n%s\n0\n", fault.c_str());
}
