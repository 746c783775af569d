/* Adds up the samples by call stack, in a tree whose roots are the innermost frames. */

/* Once half of the nodes are used, new stacks are cut short. */
enum { MOST_NODES = 1 << 17, BUCKETS = 1 << 16, MOST_FRAMES = 64, FRAMES_WHEN_FULL = 4 };

static struct node {
  unsigned callee, next_in_bucket;
  const struct module *module;
  uint64_t address;
  double in_user, in_kernel;
} nodes[MOST_NODES];

/* Node 0 stands for none. */
static unsigned node_count = 1;

static unsigned node_of(unsigned callee, const struct module *module, uint64_t address, int depth) {
  static unsigned buckets[BUCKETS];
  unsigned *it = &buckets[(address + callee * 40503u) % BUCKETS];
  while (*it && (nodes[*it].callee != callee || nodes[*it].module != module ||
                 nodes[*it].address != address))
    it = &nodes[*it].next_in_bucket;
  if (!*it && node_count < (depth < FRAMES_WHEN_FULL ? MOST_NODES : MOST_NODES / 2))
    nodes[*it = node_count++] = (struct node){callee, 0, module, address, 0, 0};
  return *it;
}

static void add_sample(pid_t pid, struct context *context, int in_kernel, double weight) {
  struct process *process = process_of(pid);
  unsigned last = 0;
  for (int depth = 0; depth < MOST_FRAMES && context->registers[PC]; depth++) {
    /* A return address may belong to the line after the call. */
    uint64_t pc = context->registers[PC] - (depth > 0);
    if (!mapping_at(process->mappings, pc))
      process->mappings = with_current_mappings(process->mappings, pid);
    const struct mapping *mapping = mapping_at(process->mappings, pc);
    if (!mapping) break;
    index_module(mapping->module);
    uint64_t address = linked_address(mapping->module, pc - mapping->start + mapping->offset);
    unsigned node = node_of(last, mapping->module, address, depth);
    if (!node) break;
    last = node;
    if (!unwind(context, mapping->module, address)) break;
  }
  if (!last) last = node_of(0, module_named(""), 0, 0);
  *(in_kernel ? &nodes[last].in_kernel : &nodes[last].in_user) += weight;
}

static void write_stacks(FILE *out) {
  for (const struct module *it = modules; it; it = it->next)
    fprintf(out, "module\t%d\t%s%c", it->number, it->path, 0);
  for (const struct node *it = nodes + 1; it < nodes + node_count; it++) {
    int leaves_module = it->callee && nodes[it->callee].module != it->module;
    fprintf(out, "frame\t%u\t%d\t%" PRIx64 "\t%g\t%g\t%s\t%s%c", it->callee, it->module->number,
            it->address, it->in_user, it->in_kernel, symbol_at(it->module, it->address),
            leaves_module ? import_called(it->module, it->address + 1) : "", 0);
  }
}
