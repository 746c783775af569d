/* Takes samples where perf_event_open is forbidden. A running thread is attached, stopped, read and
 * let go at once. It gets no signal, and between samples nobody traces it. */

/* The kernel's own code for a call that is to start again unless a signal's handler runs. */
enum { RESTART_UNLESS_HANDLED = -514 };

static void interrupt_thread(pid_t pid, pid_t tid) {
  if (ptrace(PTRACE_SEIZE, tid, 0, 0)) return;
  process_of(tid)->group = pid;
  ptrace(PTRACE_INTERRUPT, tid, 0, 0);
}

/* Says whether the thread was in its own code. System calls are counted by the system time. */
static int read_registers(pid_t tid, uint64_t *registers) {
  struct user_regs_struct all;
  struct iovec buffer = {&all, sizeof all};
  if (ptrace(PTRACE_GETREGSET, tid, NT_PRSTATUS, &buffer) || buffer.iov_len != sizeof all) return 0;
#ifdef __x86_64__
  if ((int64_t)all.orig_rax >= 0) {
    /* Most calls start again by themselves after a stop, but epoll_wait and a few others fail. */
    if ((int64_t)all.rax == -EINTR && all.orig_rax != SYS_close) {
      all.rax = RESTART_UNLESS_HANDLED;
      ptrace(PTRACE_SETREGSET, tid, NT_PRSTATUS, &buffer);
    }
    return 0;
  }
  uint64_t ordered[] = {all.rax, all.rdx, all.rcx, all.rbx, all.rsi, all.rdi, all.rbp, all.rsp, all.r8,
                        all.r9,  all.r10, all.r11, all.r12, all.r13, all.r14, all.r15, all.rip};
  memcpy(registers, ordered, sizeof ordered);
#else
  memcpy(registers, &all, REGISTERS * sizeof *registers);
#endif
  return 1;
}

static void sample_stopped(pid_t tid, int status, double weight) {
  struct context context = {.stopped = tid};
  if (read_registers(tid, context.registers))
    add_sample(process_of(tid)->group, &context, 0, weight);
  /* A signal that came in between is handed on. */
  ptrace(PTRACE_DETACH, tid, 0, (void *)(long)(status >> 16 ? 0 : WSTOPSIG(status)));
}
