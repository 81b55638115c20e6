// Prints an order in which to take the courses, the smallest number first.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

vector<int> order_of(const vector<vector<int>> &unlocks, vector<int> needs) {
    priority_queue<int, vector<int>, greater<int>> ready;
    for (size_t course = 0; course < needs.size(); course++) {
        if (needs[course] == 0) ready.push(course);
    }
    vector<int> order;
    while (!ready.empty()) {
        int course = ready.top();
        ready.pop();
        order.push_back(course);
        for (int next : unlocks[course]) {
            if (--needs[next] == 0) ready.push(next);
        }
    }
    return order;
}

int main() {
    int courses, rules;
    while (cin >> courses >> rules) {
        vector<vector<int>> unlocks(courses);
        vector<int> needs(courses);
        for (int i = 0; i < rules; i++) {
            int before, after;
            cin >> before >> after;
            unlocks[before].push_back(after);
            needs[after] = 1;
        }
        vector<int> order = order_of(unlocks, needs);
        if ((int)order.size() < courses) {
            cout << "impossible\n";
            continue;
        }
        for (int i = 0; i < courses; i++) cout << order[i] << (i + 1 < courses ? " " : "\n");
    }
}
