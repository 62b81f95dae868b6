/* Linked into a build with AddressSanitizer, to have a crash's stack written to a file, a frame to a line. */
#ifdef __cplusplus
extern "C"
#endif
const char *__asan_default_options(void) {
    return "log_path='" GRIDPROOF_TRACE "':stack_trace_format='%s:%l':handle_abort=1:handle_sigill=1:"
           "handle_sigtrap=1:allocator_may_return_null=1:alloc_dealloc_mismatch=0";
}
