#include <iostream>
#include <string>

const std::string MOVES[] = {"46", "68", "79", "48", "039", "", "017", "26", "13", "24"};

std::string number;

void dial(char last, size_t hops) {
    number.push_back(last);
    if (number.size() == hops) std::cout << number << '\n';
    else for (char key : MOVES[last - '0']) dial(key, hops);
    number.pop_back();
}

int main() {
    char start, hops;
    for (int index = 0; std::cin >> start >> hops; index++) {
        if (index) std::cout << '\n';
        dial(start, hops - '0');
    }
}
