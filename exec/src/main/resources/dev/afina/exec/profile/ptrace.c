/* Takes samples where perf_event_open is forbidden. A running thread is attached, stopped, read and
 * let go at once. It gets no signal, and between samples nobody traces it. */

/* The kernel's own codes for a call that is to start again. */
enum { FIRST_RESTART = -516, RESTART_UNLESS_HANDLED = -514, LAST_RESTART = -512 };

/* x86 sets it when an instruction has faulted. */
enum { RESUME_FLAG = 1 << 16 };

static const double FIRST_PAUSE = 0.002;

static void interrupt_thread(pid_t pid, pid_t tid) {
  if (now() < process_of(tid)->paused_until || ptrace(PTRACE_SEIZE, tid, 0, 0)) return;
  process_of(tid)->group = pid;
  ptrace(PTRACE_INTERRUPT, tid, 0, 0);
}

/* A long call that starts from scratch after each stop, as the copy of a file into an overlay does,
 * would never end. So its thread is left alone for twice as long each time. */
static void pause_if(pid_t tid, int restarts) {
  struct process *thread = process_of(tid);
  thread->pause = !restarts ? 0 : thread->pause ? 2 * thread->pause : FIRST_PAUSE;
  thread->paused_until = now() + thread->pause;
}

#ifdef __x86_64__
/* A repeated move or store, as in memcpy, has the flag after an interrupt too. */
static int was_in_page_fault(pid_t tid, const struct user_regs_struct *all) {
  if (!(all->eflags & RESUME_FLAG)) return 0;
  unsigned long code = ptrace(PTRACE_PEEKTEXT, tid, (void *)all->rip, 0);
  int opcode = (code >> 8 & 0xf0) == 0x40 ? code >> 16 & 0xfe : code >> 8 & 0xfe;
  return (code & 0xff) != 0xf3 || (opcode != 0xa4 && opcode != 0xaa);
}
#endif

/* Says whether the thread was in its own code. The kernel is counted by the system time. */
static int read_registers(pid_t tid, uint64_t *registers) {
  struct user_regs_struct all;
  struct iovec buffer = {&all, sizeof all};
  if (ptrace(PTRACE_GETREGSET, tid, NT_PRSTATUS, &buffer) || buffer.iov_len != sizeof all) return 0;
#ifdef __x86_64__
  int in_call = (int64_t)all.orig_rax >= 0;
  /* Most calls start again by themselves after a stop, but epoll_wait and a few others fail. */
  if (in_call && (int64_t)all.rax == -EINTR && all.orig_rax != SYS_close) {
    all.rax = RESTART_UNLESS_HANDLED;
    ptrace(PTRACE_SETREGSET, tid, NT_PRSTATUS, &buffer);
  }
  pause_if(tid, in_call && (int64_t)all.rax >= FIRST_RESTART && (int64_t)all.rax <= LAST_RESTART);
  if (in_call || was_in_page_fault(tid, &all)) return 0;
  uint64_t ordered[] = {all.rax, all.rdx, all.rcx, all.rbx, all.rsi, all.rdi, all.rbp, all.rsp, all.r8,
                        all.r9,  all.r10, all.r11, all.r12, all.r13, all.r14, all.r15, all.rip};
  memcpy(registers, ordered, sizeof ordered);
#else
  /* The kernel has already stepped back to the `svc` of a call that is to start again. */
  int restarts = (uint32_t)ptrace(PTRACE_PEEKTEXT, tid, (void *)all.pc, 0) == 0xd4000001;
  pause_if(tid, restarts);
  if (restarts) return 0;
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
