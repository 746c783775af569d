int puts(const char *);
void example(int n, const char **lines) {
  for (int i = 0; i < n; i++) {
    if (!lines[i]) break;
    puts(lines[i]);
    i++;
    if (!(i < n)) {
      break;
    }
    if (!lines[i]) break;
    puts(lines[i]);
  }
}
