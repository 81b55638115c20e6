// Prints the most value that fits in each bag. Each item may be taken once.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Item {
    int weight, value;
};

int best_value(const vector<Item> &items, int capacity) {
    vector<int> best(capacity + 1, 0);
    for (const Item &item : items) {
        for (int room = item.weight; room <= capacity; room++) {
            best[room] = max(best[room], best[room - item.weight] + item.value);
        }
    }
    return best[capacity];
}

int main() {
    int count, capacity;
    while (cin >> count >> capacity) {
        vector<Item> items(count);
        for (Item &item : items) cin >> item.weight >> item.value;
        cout << best_value(items, capacity) << endl;
    }
    return 0;
}
