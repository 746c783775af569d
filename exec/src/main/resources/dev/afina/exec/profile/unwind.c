/* Finds a frame's caller from the call frame information in .eh_frame (DWARF 5, section 6.4). */

/* Registers go by their DWARF numbers. */
#if defined __x86_64__
enum { SP = 7, PC = 16, REGISTERS };
#define WITHOUT_SIGNATURE(address) (address)
#elif defined __aarch64__
enum { SP = 31, PC = 32, REGISTERS };
#define WITHOUT_SIGNATURE(address) ((address) & 0xffffffffffff)
#else
#error "the sampler knows only x86-64 and AArch64"
#endif

/* A thread at the moment of a sample. */
struct context {
  uint64_t registers[REGISTERS];
  /* A copy of its stack from the address `base` on. */
  const uint8_t *stack;
  uint64_t base, size;
  /* If it is stopped, more of the stack can be read. */
  pid_t stopped;
};

static int read_word(struct context *it, uint64_t address, uint64_t *word) {
  static uint8_t page[4096];
  if (it->stopped && address - it->base >= it->size) {
    it->base = address & -sizeof page;
    struct iovec here = {page, sizeof page}, there = {(void *)it->base, sizeof page};
    it->size = process_vm_readv(it->stopped, &here, 1, &there, 1, 0) > 0 ? sizeof page : 0;
    it->stack = page;
  }
  if (it->size < 8 || address - it->base > it->size - 8) return 0;
  memcpy(word, it->stack + (address - it->base), 8);
  return 1;
}

typedef const uint8_t *cursor;

static uint64_t fixed(cursor *at, int size) {
  uint64_t value = 0;
  memcpy(&value, *at, size);
  *at += size;
  return value;
}

static uint64_t leb128(cursor *at, int is_signed) {
  uint64_t value = 0;
  unsigned shift = 0, byte;
  do {
    byte = *(*at)++;
    if (shift < 64) value |= (uint64_t)(byte & 0x7f) << shift;
    shift += 7;
  } while (byte & 0x80);
  return is_signed && byte & 0x40 && shift < 64 ? value | ~(uint64_t)0 << shift : value;
}

static uint64_t uleb(cursor *at) { return leb128(at, 0); }

static int64_t sleb(cursor *at) { return leb128(at, 1); }

/* A pointer in one of the DW_EH_PE encodings. */
static uint64_t pointer(const struct module *module, cursor *at, int encoding) {
  uint64_t base = (encoding & 0x70) == 0x10 ? (uint64_t)*at + module->eh_frame_bias : 0;
  switch (encoding & 0xf) {
    case 0x1: return base + uleb(at);
    case 0x2: return base + fixed(at, 2);
    case 0x3: return base + fixed(at, 4);
    case 0x9: return base + sleb(at);
    case 0xa: return base + (int16_t)fixed(at, 2);
    case 0xb: return base + (int32_t)fixed(at, 4);
    default: return base + fixed(at, 8);
  }
}

/* A frame description entry, with what its common information entry adds. */
struct fde {
  uint64_t start, size, code_factor, return_register;
  int64_t data_factor;
  cursor common, common_end, own, own_end;
};

static struct fde read_fde(const struct module *module, cursor at) {
  struct fde it = {0};
  int encoding = 0;
  uint64_t length = fixed(&at, 4);
  it.own_end = at + length;
  cursor cie = at;
  cie -= fixed(&at, 4);
  length = fixed(&cie, 4);
  it.common_end = cie + length;
  const char *augmentation = (const char *)cie + 5;
  cie += 5 + strlen(augmentation) + 1;
  it.code_factor = uleb(&cie);
  it.data_factor = sleb(&cie);
  it.return_register = uleb(&cie);
  length = *augmentation == 'z' ? uleb(&cie) : 0;
  it.common = cie + length;
  for (const char *letter = augmentation; *letter; letter++) {
    int argument = strchr("RPL", *letter) ? *cie++ : 0;
    if (*letter == 'R') encoding = argument;
    if (*letter == 'P') pointer(module, &cie, argument);
  }
  it.start = pointer(module, &at, encoding);
  it.size = pointer(module, &at, encoding & 0xf);
  length = *augmentation == 'z' ? uleb(&at) : 0;
  it.own = at + length;
  return it;
}

/* A static executable has no sorted table of its own. */
static void index_fdes(struct module *module, const Elf64_Shdr *header) {
  cursor first = bytes_at(module, header->sh_offset, header->sh_size);
  if (!first || header->sh_type == SHT_NOBITS) return;
  module->eh_frame_bias = header->sh_addr - (uint64_t)first;
  for (cursor entry = first, end = first + header->sh_size; end - entry >= 8;) {
    cursor at = entry;
    int64_t length = fixed(&at, 4), to_cie = fixed(&at, 4);
    if (length > end - entry - 4) return;
    if (length && to_cie && to_cie <= entry + 4 - first) {
      struct fde fde = read_fde(module, entry);
      add_range(&module->fdes, fde.start, fde.size, entry);
    }
    entry += 4 + length;
  }
}

/* It knows the operations that describe a realigned stack, the PLT and a signal's frame. */
static int evaluate(struct context *context, cursor at, uint64_t cfa, uint64_t *result) {
  uint64_t stack[16] = {cfa}, *top = stack, length = uleb(&at);
  for (cursor end = at + length; at < end;) {
    int op = *at++;
    if (top == stack + 15) return 0;
    if (op >= 0x30 && op < 0x50) *++top = op - 0x30; /* lit */
    else if (op >= 0x70 && op < 0x70 + REGISTERS)    /* breg */
      *++top = context->registers[op - 0x70] + sleb(&at);
    else if (op == 0x23) *top += uleb(&at); /* plus_uconst */
    else if (op == 0x06) {                  /* deref */
      if (!read_word(context, *top, top)) return 0;
    } else if (top-- == stack) return 0;
    else if (op == 0x1a) *top &= top[1];
    else if (op == 0x22) *top += top[1];
    else if (op == 0x24) *top <<= top[1] & 63;
    else if (op == 0x2a) *top = *top >= top[1];
    else return 0;
  }
  *result = *top;
  return 1;
}

/* Where the caller's registers are. The CFA is the caller's stack pointer. */
struct rules {
  uint64_t cfa_register;
  int64_t cfa_offset;
  cursor cfa_expression;
  struct rule {
    enum { SAME, UNDEFINED, AT_OFFSET, IN_REGISTER, AT_EXPRESSION } kind;
    int64_t operand;
  } of[REGISTERS];
};

static void set_rule(struct rules *it, uint64_t number, int kind, int64_t operand) {
  if (number < REGISTERS) it->of[number] = (struct rule){kind, operand};
}

static cursor skip_block(cursor *at) {
  cursor block = *at;
  uint64_t length = uleb(at);
  *at += length;
  return block;
}

/* Carries out the DW_CFA instructions that hold at `address`. */
static int interpret(const struct fde *fde, cursor at, cursor end, uint64_t address,
                     struct rules *it) {
  struct rules initial = *it, remembered[8];
  int depth = 0;
  for (uint64_t place = fde->start; at < end && place <= address;) {
    int op = *at++;
    uint64_t number = op & 0x3f;
    if (op >= 0x40) op &= 0xc0;
    else if ((op >= 0x05 && op <= 0x09) || op == 0x10 || op == 0x11) number = uleb(&at);
    switch (op) {
      case 0x00: case 0x2d: break; /* nop, negate_ra_state */
      case 0x40: place += number * fde->code_factor; break;
      case 0x02: case 0x03: case 0x04: place += fixed(&at, 1 << (op - 2)) * fde->code_factor; break;
      case 0x80: case 0x05: set_rule(it, number, AT_OFFSET, uleb(&at) * fde->data_factor); break;
      case 0x11: set_rule(it, number, AT_OFFSET, sleb(&at) * fde->data_factor); break;
      case 0xc0: case 0x06: /* restore */
        if (number < REGISTERS) it->of[number] = initial.of[number];
        break;
      case 0x07: set_rule(it, number, UNDEFINED, 0); break;
      case 0x08: set_rule(it, number, SAME, 0); break;
      case 0x09: set_rule(it, number, IN_REGISTER, uleb(&at)); break;
      case 0x10: set_rule(it, number, AT_EXPRESSION, (int64_t)skip_block(&at)); break;
      case 0x0a:
        if (depth == 8) return 0;
        remembered[depth++] = *it;
        break;
      case 0x0b:
        if (!depth) return 0;
        *it = remembered[--depth];
        break;
      case 0x0c: case 0x0d: /* def_cfa, def_cfa_register */
        it->cfa_register = uleb(&at);
        it->cfa_expression = NULL;
        if (op == 0x0c) it->cfa_offset = uleb(&at);
        break;
      case 0x0e: it->cfa_offset = uleb(&at); break;
      case 0x13: it->cfa_offset = sleb(&at) * fde->data_factor; break;
      case 0x0f: it->cfa_expression = skip_block(&at); break;
      case 0x2e: uleb(&at); break; /* GNU_args_size */
      default: return 0;
    }
  }
  return 1;
}

/* Turns the context at `address` of `module` into its caller's, and says whether it could. */
static int unwind(struct context *it, const struct module *module, uint64_t address) {
  const struct range *entry = find(&module->fdes, address);
  if (!entry) return 0;
  struct fde fde = read_fde(module, entry->value);
  struct rules rules = {0};
  if (!interpret(&fde, fde.common, fde.common_end, address, &rules) ||
      !interpret(&fde, fde.own, fde.own_end, address, &rules) ||
      rules.cfa_register >= REGISTERS || fde.return_register >= REGISTERS)
    return 0;
  uint64_t caller[REGISTERS], cfa = it->registers[rules.cfa_register] + rules.cfa_offset, slot;
  if (rules.cfa_expression && !evaluate(it, rules.cfa_expression, 0, &cfa)) return 0;
  for (unsigned i = 0; i < REGISTERS; i++) {
    struct rule rule = rules.of[i];
    int known = rule.kind == SAME;
    /* A slot below the stack pointer cannot be read, but an epilogue has restored its register. */
    caller[i] = it->registers[i];
    if (rule.kind == AT_OFFSET) known = read_word(it, cfa + rule.operand, &caller[i]);
    if (rule.kind == AT_EXPRESSION)
      known = evaluate(it, (cursor)rule.operand, cfa, &slot) && read_word(it, slot, &caller[i]);
    if (rule.kind == IN_REGISTER && (known = (uint64_t)rule.operand < REGISTERS))
      caller[i] = it->registers[rule.operand];
    if (!known && i == fde.return_register) return 0;
  }
  caller[PC] = WITHOUT_SIGNATURE(caller[fde.return_register]);
  caller[SP] = cfa;
  memcpy(it->registers, caller, sizeof caller);
  return 1;
}
