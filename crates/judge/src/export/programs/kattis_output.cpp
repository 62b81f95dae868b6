// Kattis output validator, interactive or not: validate TEST ANSWER FEEDBACK_DIR/ < OUTPUT
#include <csignal>

#include "output.h"

int main(int count, char** arguments) {
    require_of_jury(count >= 4);
    // A solution that has ended is judged by what it wrote.
    std::signal(SIGPIPE, SIG_IGN);
    std::string fault = output_fault(std::fopen(arguments[1], "r"), stdin, stdout);
    if (fault.empty()) return 42;
    if (std::FILE* message = std::fopen((std::string(arguments[3]) + "/judgemessage.txt").c_str(), "w")) {
        std::fprintf(message, "%s\n", fault.c_str());
        std::fclose(message);
    }
    return 43;
}
