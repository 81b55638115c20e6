"""The counting problem, LeetCode 935."""
