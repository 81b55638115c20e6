// Adds the two long numbers on each line.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

string add(string a, string b) {
    reverse(a.begin(), a.end());
    reverse(b.begin(), b.end());
    string sum;
    int carry = 0;
    for (size_t i = 0; i < max(a.size(), b.size()); i++) {
        int digit = carry + (a[i] - '0') + (b[i] - '0');
        sum.push_back('0' + digit % 10);
        carry = digit / 10;
    }
    if (carry) sum.push_back('1');
    reverse(sum.begin(), sum.end());
    return sum;
}

int main() {
    string a, b;
    while (cin >> a >> b) {
        cout << a << " + " << b << " = " << add(a, b) << "\n";
    }
    return 0;
}
