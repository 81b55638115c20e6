// Prints the edit distance between the two words on each line.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int edits(const string &from, const string &to) {
    int rows = from.size(), columns = to.size();
    vector<vector<int>> cost(rows + 1, vector<int>(columns + 1));
    for (int i = 0; i <= rows; i++) cost[i][0] = i;
    for (int j = 0; j < columns; j++) cost[0][j] = j;
    for (int i = 1; i <= rows; i++) {
        for (int j = 1; j <= columns; j++) {
            int change = from[i - 1] == to[j - 1] ? 0 : 1;
            cost[i][j] = min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
        }
    }
    return cost[rows][columns];
}

int main() {
    string from, to;
    while (cin >> from >> to) {
        cout << edits(from, to) << endl;
    }
}
