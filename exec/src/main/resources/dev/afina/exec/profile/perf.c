/* Takes samples with perf_event_open on the CPU clock. The kernel copies the registers and the top
 * of the stack, and the program notices nothing. */

/* The period is a prime, so that it does not keep step with the program or the scheduler. */
enum { PERIOD_NANOSECONDS = 1600033, STACK_BYTES = 16384, LONGEST_RECORD = 1 << 16 };

#ifdef __x86_64__
#define REGISTER_MASK 0xff01ff
static const int dwarf_numbers[] = {0, 3, 2, 1, 4, 5, 6, SP, PC, 8, 9, 10, 11, 12, 13, 14, 15};
#define DWARF_NUMBER(i) dwarf_numbers[i]
#else
#define REGISTER_MASK ((1ull << REGISTERS) - 1)
#define DWARF_NUMBER(i) (i)
#endif

/* An inherited event can have a buffer only if it is bound to one processor. */
static struct ring {
  struct perf_event_mmap_page *control;
  const uint8_t *data;
  uint64_t size, head;
  /* A copy of the record that wraps around the end. */
  uint64_t wrapped[LONGEST_RECORD / 8];
} *rings;
static int ring_count;

static int open_ring(struct perf_event_attr *event, int cpu, size_t size) {
  size_t page = sysconf(_SC_PAGESIZE);
  int fd = syscall(SYS_perf_event_open, event, 0, cpu, -1, PERF_FLAG_FD_CLOEXEC);
  if (fd < 0) return errno == ENODEV; /* The processor is offline. */
  uint8_t *memory = mmap(NULL, page + size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  close(fd);
  if (memory == MAP_FAILED) return 0;
  struct ring *it = &rings[ring_count++];
  it->control = (void *)memory;
  it->data = memory + page;
  it->size = size;
  return 1;
}

/* The events are the sampler's own and stay off. They come on in the child, when that execs. */
static int open_perf(int with_kernel) {
  struct perf_event_attr event = {
      .type = PERF_TYPE_SOFTWARE, .size = sizeof event, .config = PERF_COUNT_SW_CPU_CLOCK,
      .sample_period = PERIOD_NANOSECONDS,
      .sample_type =
          PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER,
      .sample_regs_user = REGISTER_MASK, .sample_stack_user = STACK_BYTES,
      .disabled = 1, .enable_on_exec = 1, .inherit = 1, .exclude_kernel = !with_kernel,
      .exclude_hv = 1, .mmap = 1, .task = 1, .comm = 1, .sample_id_all = 1};
  int cpus = sysconf(_SC_NPROCESSORS_CONF);
  if (!rings) rings = allocate(cpus * sizeof *rings);
  /* By default a user may lock 512 kB for each processor, and a little more in all. */
  for (size_t size = cpus <= 8 ? 2 << 20 : 512 << 10; size >= 128 << 10; size /= 2) {
    int cpu = 0;
    while (cpu < cpus && open_ring(&event, cpu, size)) cpu++;
    if (cpu == cpus) break;
    while (ring_count) {
      struct ring *it = &rings[--ring_count];
      munmap(it->control, it->data + it->size - (uint8_t *)it->control);
    }
  }
  return ring_count > 0;
}

static void take_record(const struct perf_event_header *header, double weight) {
  const uint32_t *ids = (const uint32_t *)(header + 1);
  const uint64_t *words = (const uint64_t *)(header + 1);
  if (header->type == PERF_RECORD_SAMPLE) {
    struct context context = {0};
    if (words[2] == PERF_SAMPLE_REGS_ABI_64) {
      const uint64_t *stack = words + 3 + REGISTERS;
      for (int i = 0; i < REGISTERS; i++) context.registers[DWARF_NUMBER(i)] = words[3 + i];
      context.base = context.registers[SP];
      context.stack = (const uint8_t *)(stack + 1);
      context.size = *stack ? stack[1 + *stack / 8] : 0;
    }
    int mode = header->misc & PERF_RECORD_MISC_CPUMODE_MASK;
    add_sample(ids[0], &context, mode == PERF_RECORD_MISC_KERNEL, weight);
  } else if (header->type == PERF_RECORD_MMAP) {
    struct process *process = process_of(ids[0]);
    struct module *module = module_named((const char *)(words + 4));
    /* Some kernels give a path within an overlay's layer. /proc then has the right one. */
    if (module->elf)
      process->mappings =
          with_mapping(process->mappings, words[1], words[1] + words[2], words[3], module);
  } else if (header->type == PERF_RECORD_FORK) {
    process_of(ids[0])->mappings = process_of(ids[1])->mappings;
  } else if (header->type == PERF_RECORD_COMM && header->misc & PERF_RECORD_MISC_COMM_EXEC) {
    process_of(ids[0])->mappings = NULL;
  }
}

/* Takes the records of all processors in the order of their times. */
static void drain_perf(double weight) {
  static struct table records;
  records.count = 0;
  for (struct ring *it = rings; it < rings + ring_count; it++) {
    it->head = __atomic_load_n(&it->control->data_head, __ATOMIC_ACQUIRE);
    for (uint64_t tail = it->control->data_tail; tail < it->head;) {
      const struct perf_event_header *header = (const void *)(it->data + tail % it->size);
      uint64_t room = it->size - tail % it->size;
      if (header->size > room) {
        memcpy(mempcpy(it->wrapped, header, room), it->data, header->size - room);
        header = (const void *)it->wrapped;
      }
      int time = header->type == PERF_RECORD_SAMPLE ? 2 : header->size / 8 - 1;
      add_range(&records, ((const uint64_t *)header)[time], 0, header);
      tail += header->size;
    }
  }
  sort(&records);
  for (size_t i = 0; i < records.count; i++) take_record(records.ranges[i].value, weight);
  for (struct ring *it = rings; it < rings + ring_count; it++)
    __atomic_store_n(&it->control->data_tail, it->head, __ATOMIC_RELEASE);
}
