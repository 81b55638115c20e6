// Groups the words of each line into anagrams, and prints the largest group.
#include <algorithm>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

int main() {
    string line;
    while (getline(cin, line)) {
        map<string, vector<string>> groups;
        istringstream words(line);
        string word;
        while (words >> word) {
            string key = word;
            sort(key.begin(), key.end());
            groups[key].push_back(key);
        }
        vector<string> largest;
        for (auto &group : groups) {
            if (group.second.size() > largest.size()) {
                largest = group.second;
            }
        }
        sort(largest.begin(), largest.end());
        for (size_t i = 0; i < largest.size(); i++) {
            cout << (i ? " " : "") << largest[i];
        }
        cout << "\n";
    }
}
