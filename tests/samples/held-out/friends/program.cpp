// Prints how many groups of friends each class has, and the size of the largest.
#include <algorithm>
#include <iostream>
#include <map>
#include <vector>
using namespace std;

int leader_of(vector<int> &parent, int person) {
    if (parent[person] != person) parent[person] = leader_of(parent, parent[person]);
    return parent[person];
}

void join(vector<int> parent, int a, int b) {
    parent[leader_of(parent, a)] = leader_of(parent, b);
}

int main() {
    int people, pairs;
    while (cin >> people >> pairs) {
        vector<int> parent(people + 1);
        for (int i = 1; i <= people; i++) parent[i] = i;
        for (int i = 0; i < pairs; i++) {
            int a, b;
            cin >> a >> b;
            join(parent, a, b);
        }
        map<int, int> sizes;
        for (int i = 1; i <= people; i++) sizes[leader_of(parent, i)]++;
        int largest = 0;
        for (auto &entry : sizes) largest = max(largest, entry.second);
        cout << sizes.size() << " " << largest << "\n";
    }
}
