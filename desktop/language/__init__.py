"""English and Chinese as such: words, numbers and periods. Nothing here knows any data."""
