#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<pair<int, int>> items(n);
    for (int i = 0; i < n; i++) cin >> items[i].first, items[i].second = i + 1;
    sort(items.begin(), items.end());
    for (int i = 0; i < n; i++) cout << items[i].second << " \n"[i == n - 1];
}
