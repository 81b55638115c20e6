// Prints the largest value in each window of k values.
#include <deque>
#include <iostream>
#include <vector>
using namespace std;

vector<int> maxima(const vector<int> &values, int k) {
    deque<int> candidates;
    vector<int> found;
    for (int i = 0; i < (int)values.size(); i++) {
        while (!candidates.empty() && values[candidates.back()] <= values[i]) {
            candidates.pop_back();
        }
        candidates.push_back(i);
        if (candidates.front() < i - k) candidates.pop_front();
        if (i >= k - 1) found.push_back(values[candidates.front()]);
    }
    return found;
}

int main() {
    int n, k;
    while (cin >> n >> k) {
        vector<int> values(n);
        for (int &value : values) cin >> value;
        vector<int> found = maxima(values, k);
        for (size_t i = 0; i < found.size(); i++) {
            cout << (i ? " " : "") << found[i];
        }
        cout << endl;
    }
}
