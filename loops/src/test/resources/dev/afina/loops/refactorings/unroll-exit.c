int puts(const char *);
void example(int n, const char **lines) {
  for (int i = 0; i < n; i++) {
    if (!lines[i]) break;
    puts(lines[i]);
  }
}
