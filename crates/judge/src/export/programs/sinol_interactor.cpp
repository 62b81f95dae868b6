// Sinol interactor: soc PROCESSES READ_FD WRITE_FD < TEST
#include <csignal>

#include "output.h"

int main(int count, char** arguments) {
    require_of_jury(count >= 4);
    // A solution that has ended is judged by what it wrote.
    std::signal(SIGPIPE, SIG_IGN);
    std::FILE* to_solution = fdopen(std::atoi(arguments[3]), "w");
    require_of_jury(to_solution != nullptr);
    std::string fault = output_fault(stdin, fdopen(std::atoi(arguments[2]), "r"), to_solution);
    std::printf(fault.empty() ? "OK\n%s\n100\n" : "WRONG\n%s\n0\n", fault.c_str());
}
