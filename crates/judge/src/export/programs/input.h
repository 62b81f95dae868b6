// Reads a test in exactly the contest's format: single spaces, \n, no signs or leading zeros.
#include <cstdio>
#include <string>

struct BadInput {
    std::string reason;
};

inline void require(bool holds, const std::string& what) {
    if (!holds) throw BadInput{"expected " + what};
}

// Reads a word from standard input, and the one separator after it.
inline std::string read_word(const std::string& what, char separator) {
    std::string word;
    int next = std::getchar();
    for (; next > ' ' && word.size() < 20; next = std::getchar()) word += static_cast<char>(next);
    require(!word.empty() && next == separator, what + (separator == ' ' ? ", then a space" : ", then a line break"));
    return word;
}

inline int read_number(const std::string& what, int least, int most, char separator) {
    std::string word = read_word(what, separator);
    bool plain = word.size() < 10 && word.find_first_not_of("0123456789") == word.npos && (word[0] != '0' || word == "0");
    int number = plain ? std::stoi(word) : 0;
    require(plain && least <= number && number <= most, what + " from " + std::to_string(least) + " to " + std::to_string(most));
    return number;
}

// The task's part. Groups count from 1; group 0, the examples, has only the statement's bounds.
void validate(int group);

// What is wrong with the test on standard input; empty if nothing is.
inline std::string input_fault(int group) {
    try {
        validate(group);
        require(std::getchar() == EOF, "the end of the input");
        return "";
    } catch (const BadInput& bad) {
        return bad.reason;
    }
}
