#include <iostream>
#include <string>

const std::string MOVES[] = {"46", "68", "79", "48", "039", "", "017", "26", "13", "24"};

void dial(const std::string &number, size_t hops) {
    if (number.size() == hops) std::cout << number << '\n';
    else for (char key : MOVES[number.back() - '0']) dial(number + key, hops);
}

int main() {
    char start, hops;
    for (int index = 0; std::cin >> start >> hops; index++) {
        if (index) std::cout << '\n';
        dial(std::string(1, start), hops - '0');
    }
}
