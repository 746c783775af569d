/* The ELF files that processes have mapped, and where. */

/* Addresses from `start` up to `end`, and what a table says of them. */
struct range {
  uint64_t start, end;
  const void *value;
};
struct table {
  struct range *ranges;
  size_t count;
};

struct module {
  struct module *next;
  char *path;
  int number;
  ino_t inode;
  time_t modified;
  /* Null unless it is a 64-bit ELF file. It is read only when a sample falls into it. */
  const Elf64_Ehdr *elf;
  size_t size;
  int indexed;
  uint64_t eh_frame_bias;
  struct table symbols, imports, fdes;
};

/* A list with the newest first, so that a child shares its tail with the parent. */
struct mapping {
  const struct mapping *next;
  uint64_t start, end, offset;
  struct module *module;
};

static struct module *modules;

static void *allocate(size_t size) {
  void *memory = calloc(1, size);
  if (!memory) abort();
  return memory;
}

static void add_range(struct table *table, uint64_t start, uint64_t size, const void *value) {
  if (!(table->count & (table->count - 1)) &&
      !(table->ranges = realloc(table->ranges, (2 * table->count + 1) * sizeof(struct range))))
    abort();
  table->ranges[table->count++] = (struct range){start, start + size, value};
}

static int by_start(const void *left, const void *right) {
  const struct range *a = left, *b = right;
  return (a->start > b->start) - (a->start < b->start);
}

static void sort(struct table *table) {
  if (table->count) qsort(table->ranges, table->count, sizeof(struct range), by_start);
}

static const struct range *find(const struct table *table, uint64_t address) {
  size_t low = 0, high = table->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (table->ranges[middle].start <= address) low = middle + 1;
    else high = middle;
  }
  return low && address < table->ranges[low - 1].end ? &table->ranges[low - 1] : NULL;
}

/* Null if these bytes are not all in the file. */
static const void *bytes_at(const struct module *it, uint64_t offset, uint64_t size) {
  return it->elf && offset <= it->size && size <= it->size - offset
             ? (const char *)it->elf + offset
             : NULL;
}

static const Elf64_Shdr *section(const struct module *it, unsigned index) {
  return it->elf && index < it->elf->e_shnum
             ? bytes_at(it, it->elf->e_shoff + index * sizeof(Elf64_Shdr), sizeof(Elf64_Shdr))
             : NULL;
}

static const Elf64_Phdr *segment(const struct module *it, unsigned index) {
  return it->elf && index < it->elf->e_phnum
             ? bytes_at(it, it->elf->e_phoff + index * sizeof(Elf64_Phdr), sizeof(Elf64_Phdr))
             : NULL;
}

static const char *string(const struct module *it, unsigned strings, uint64_t offset) {
  const Elf64_Shdr *header = section(it, strings);
  const char *text = header ? bytes_at(it, header->sh_offset + offset, 1) : NULL;
  return text ? text : "";
}

/* The address that the linker gave to a byte of the file. */
static uint64_t linked_address(const struct module *it, uint64_t offset) {
  const Elf64_Phdr *each;
  for (unsigned i = 0; (each = segment(it, i)); i++)
    if (each->p_type == PT_LOAD && offset - each->p_offset < each->p_filesz)
      return offset - each->p_offset + each->p_vaddr;
  return 0;
}

static void index_symbols(struct module *it, const Elf64_Shdr *header) {
  const Elf64_Sym *all = bytes_at(it, header->sh_offset, header->sh_size);
  for (size_t i = 0; all && i < header->sh_size / sizeof *all; i++)
    if (ELF64_ST_TYPE(all[i].st_info) == STT_FUNC && all[i].st_shndx && all[i].st_size)
      add_range(&it->symbols, all[i].st_value, all[i].st_size,
                string(it, header->sh_link, all[i].st_name));
}

static void index_imports(struct module *it, const Elf64_Shdr *header) {
  const Elf64_Rela *all = bytes_at(it, header->sh_offset, header->sh_size);
  const Elf64_Shdr *symbols = section(it, header->sh_link);
  for (size_t i = 0; all && symbols && i < header->sh_size / sizeof *all; i++) {
    uint64_t index = ELF64_R_SYM(all[i].r_info);
    const Elf64_Sym *symbol =
        bytes_at(it, symbols->sh_offset + index * sizeof *symbol, sizeof *symbol);
    if (index && symbol)
      add_range(&it->imports, all[i].r_offset, 8, string(it, symbols->sh_link, symbol->st_name));
  }
}

static void index_fdes(struct module *it, const Elf64_Shdr *header);

static void index_module(struct module *it) {
  const Elf64_Shdr *each;
  if (it->indexed) return;
  it->indexed = 1;
  for (unsigned i = 0; (each = section(it, i)); i++)
    if (each->sh_type == SHT_SYMTAB || each->sh_type == SHT_DYNSYM) index_symbols(it, each);
    else if (each->sh_type == SHT_RELA && each->sh_flags & SHF_ALLOC) index_imports(it, each);
    else if (!strcmp(string(it, it->elf->e_shstrndx, each->sh_name), ".eh_frame"))
      index_fdes(it, each);
  sort(&it->symbols);
  sort(&it->imports);
  sort(&it->fdes);
}

static const char *symbol_at(const struct module *it, uint64_t address) {
  const struct range *symbol = find(&it->symbols, address);
  return symbol ? symbol->value : "";
}

#ifdef __x86_64__
static const uint8_t *code_at(const struct module *it, uint64_t address, uint64_t size) {
  const Elf64_Phdr *each;
  for (unsigned i = 0; (each = segment(it, i)); i++)
    if (each->p_type == PT_LOAD && address - each->p_vaddr < each->p_filesz)
      return bytes_at(it, address - each->p_vaddr + each->p_offset, size);
  return NULL;
}

static int32_t displacement(const uint8_t *code) {
  int32_t value;
  memcpy(&value, code, sizeof value);
  return value;
}

/* The library function that the call before `next` goes to, through the PLT or the GOT. The C
 * library's own symbols do not name the variants of memcpy or sin that really run. */
static const char *import_called(const struct module *it, uint64_t next) {
  const uint8_t *call = code_at(it, next - 6, 6), *stub;
  if (!call) return "";
  uint64_t target = next + displacement(call + 2);
  if (call[1] == 0xe8 && (stub = code_at(it, target, 11))) {
    int skipped = memcmp(stub, "\xf3\x0f\x1e\xfa", 4) ? 0 : 4; /* endbr64 */
    skipped += stub[skipped] == 0xf2;                          /* bnd */
    target += skipped + 6 + displacement(stub + skipped + 2);
  }
  const struct range *slot = find(&it->imports, target);
  return slot ? slot->value : "";
}
#else
#define import_called(module, next) ""
#endif

static void load(struct module *it) {
  const Elf64_Ehdr *elf = MAP_FAILED;
  if (!strcmp(it->path, "[vdso]") && getauxval(AT_SYSINFO_EHDR)) {
    /* Every process has the same one. */
    elf = (const Elf64_Ehdr *)getauxval(AT_SYSINFO_EHDR);
    it->size = elf->e_shoff + elf->e_shnum * sizeof(Elf64_Shdr);
  } else if (it->size >= sizeof *elf) {
    int fd = open(it->path, O_RDONLY | O_CLOEXEC);
    elf = mmap(NULL, it->size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
  }
  if (elf != MAP_FAILED && !memcmp(elf, ELFMAG, SELFMAG) && elf->e_ident[EI_CLASS] == ELFCLASS64)
    it->elf = elf;
}

static struct module *module_named(const char *path) {
  struct stat file = {0};
  struct module *it;
  if (*path == '/') stat(path, &file);
  for (it = modules; it; it = it->next)
    if (it->inode == file.st_ino && it->modified == file.st_mtime && !strcmp(it->path, path))
      return it;
  it = allocate(sizeof *it);
  *it = (struct module){.next = modules,
                        .path = strcpy(allocate(strlen(path) + 1), path),
                        .number = modules ? modules->number + 1 : 0,
                        .inode = file.st_ino,
                        .modified = file.st_mtime,
                        .size = S_ISREG(file.st_mode) ? file.st_size : 0};
  load(it);
  return modules = it;
}

static const struct mapping *mapping_at(const struct mapping *it, uint64_t address) {
  while (it && (address < it->start || address >= it->end)) it = it->next;
  return it;
}

static const struct mapping *with_mapping(const struct mapping *others, uint64_t start,
                                          uint64_t end, uint64_t offset, struct module *module) {
  const struct mapping *known = mapping_at(others, start);
  if (known && known->start == start && known->end == end && known->module == module) return others;
  struct mapping *it = allocate(sizeof *it);
  *it = (struct mapping){others, start, end, offset, module};
  return it;
}

static const struct mapping *with_current_mappings(const struct mapping *all, pid_t pid) {
  char line[PATH_MAX + 128], rights[5];
  snprintf(line, sizeof line, "/proc/%d/maps", pid);
  FILE *maps = fopen(line, "re");
  while (maps && fgets(line, sizeof line, maps)) {
    uint64_t start, end, offset;
    int path = 0;
    line[strcspn(line, "\n")] = 0;
    sscanf(line, "%" SCNx64 "-%" SCNx64 " %4s %" SCNx64 " %*s %*s %n", &start, &end, rights,
           &offset, &path);
    if (path && rights[2] == 'x')
      all = with_mapping(all, start, end, offset, module_named(line + path));
  }
  if (maps) fclose(maps);
  return all;
}
