// A sample in a typical student's style: strings passed by value, and endl.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const vector<string> MOVES = {"46", "68", "79", "48", "039", "", "017", "26", "13", "24"};

void dial(string number, size_t hops) {
    if (number.size() == hops) {
        cout << number << endl;
        return;
    }
    for (char next : MOVES[number.back() - '0']) dial(number + next, hops);
}

int main() {
    string start;
    size_t hops;
    for (bool first = true; cin >> start >> hops; first = false) {
        if (!first) cout << endl;
        dial(start, hops);
    }
}
