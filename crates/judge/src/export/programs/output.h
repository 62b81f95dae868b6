// Reads a solution's output word by word, in constant memory. Spaces, CRLF and blank lines at the end
// are allowed; line breaks and letter case count.
#include <cstdio>
#include <cstdlib>
#include <string>

struct WrongAnswer {
    std::string reason;
};

class Output {
public:
    explicit Output(std::FILE* source) : file(source) {}

    // The line's next word; empty at its end. It never reads past a line break, so it can't block a dialogue.
    std::string word() {
        int next = std::getc(file);
        while (is_blank(next)) next = std::getc(file);
        std::string text;
        for (; next != EOF && next != '\n' && !is_blank(next); next = std::getc(file)) {
            if (text.size() == 20) reject("found a word of more than 20 characters");
            // Words are quoted in messages, which must be plain text.
            text += next > ' ' && next < 127 ? static_cast<char>(next) : '?';
        }
        std::ungetc(next, file);
        return text;
    }

    int number(const std::string& text, const char* what, int least, int most) const {
        bool plain = !text.empty() && text.size() < 10 && (text[0] != '0' || text.size() == 1);
        for (char digit : text) plain = plain && digit >= '0' && digit <= '9';
        int value = plain ? std::atoi(text.c_str()) : 0;
        if (plain && least <= value && value <= most) return value;
        std::string range = std::to_string(least) + (least < most ? " to " + std::to_string(most) : "");
        reject("found " + (text.empty() ? "nothing" : '"' + text + '"') + ", expected " + what + " " + range);
    }

    // Returns whether a line break ended the line, rather than the end of the output.
    bool end_line() {
        std::string extra = word();
        if (!extra.empty()) reject("found \"" + extra + "\", expected nothing more");
        line++;
        return std::getc(file) != EOF;
    }

    [[noreturn]] void reject(const std::string& reason) const {
        throw WrongAnswer{"line " + std::to_string(line) + ": " + reason};
    }

private:
    static bool is_blank(int character) { return character == ' ' || character == '\t' || character == '\r'; }

    std::FILE* file;
    long long line = 1;
};

// A test or a file that can't be read is the jury's fault, and must not look like a verdict.
inline void require_of_jury(bool holds) {
    if (holds) return;
    std::fputs("can't read the test, or bad arguments\n", stderr);
    std::exit(3);
}

// The task's part. Only an interactive task uses `to_solution`.
void judge(std::FILE* test, Output& output, std::FILE* to_solution);

// What is wrong with the solution's output; empty if nothing is.
inline std::string output_fault(std::FILE* test, std::FILE* from_solution, std::FILE* to_solution) {
    require_of_jury(test && from_solution);
    try {
        Output output(from_solution);
        judge(test, output, to_solution);
        // A solution may be reading until its input ends.
        if (to_solution) std::fclose(to_solution);
        while (output.end_line()) {}
        return "";
    } catch (const WrongAnswer& wrong) {
        return wrong.reason;
    }
}
