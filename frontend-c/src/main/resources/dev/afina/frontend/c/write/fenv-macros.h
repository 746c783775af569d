#ifndef AFINA_FENV
/* Threads round as their caller does, and hand back their flags. <fenv.h> would need -lm. */
#if defined(__x86_64__) && defined(__GNUC__)
#define AFINA_FENV 1
#define AFINA_GET_FENV(e) do { unsigned afina_sse; unsigned short afina_cw, afina_sw; \
    __asm__ __volatile__("stmxcsr %0; fnstcw %1; fnstsw %2" \
        : "=m"(afina_sse), "=m"(afina_cw), "=m"(afina_sw) : : "memory"); \
    e = (unsigned)afina_cw << 16 | (afina_sse & 0xffffu) | (afina_sw & 0x3fu); } while (0)
#define AFINA_SET_FENV(e) do { unsigned afina_sse = (unsigned)(e) & 0xffffu; \
    unsigned short afina_cw = (unsigned short)((e) >> 16); \
    __asm__ __volatile__("fnclex; fldcw %0; ldmxcsr %1" \
        : : "m"(afina_cw), "m"(afina_sse) : "memory"); } while (0)
#elif defined(__aarch64__) && defined(__LP64__) && defined(__GNUC__)
#define AFINA_FENV 1
#define AFINA_GET_FENV(e) do { unsigned long afina_cr, afina_sr; \
    __asm__ __volatile__("mrs %0, fpcr\n mrs %1, fpsr" \
        : "=r"(afina_cr), "=r"(afina_sr) : : "memory"); \
    e = afina_cr << 32 | afina_sr; } while (0)
#define AFINA_SET_FENV(e) __asm__ __volatile__("msr fpcr, %0\n msr fpsr, %1" \
    : : "r"((e) >> 32), "r"((e) & 0xffffffffu) : "memory")
#else
#define AFINA_FENV 0
#define AFINA_GET_FENV(e) e = 0
#define AFINA_SET_FENV(e) (void)(e)
#endif
#endif
