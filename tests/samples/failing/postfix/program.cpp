// Works out each line, which is an expression in postfix notation.
#include <iostream>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

long apply(char sign, long left, long right) {
    if (sign == '+') return left + right;
    if (sign == '-') return left - right;
    if (sign == '*') return left * right;
    return left / right;
}

int main() {
    string line;
    while (getline(cin, line)) {
        istringstream words(line);
        vector<long> stack;
        string word;
        while (words >> word) {
            if (isdigit(word[0])) {
                stack.push_back(stol(word));
                continue;
            }
            long right = stack.back();
            stack.pop_back();
            long left = stack.back();
            stack.pop_back();
            stack.push_back(apply(word[0], left, right));
        }
        cout << stack.back() << "\n";
    }
}
