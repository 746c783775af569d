package dev.afina.agent.site;

import java.lang.ref.WeakReference;

/**
 * Where a loop stands.
 *
 * @param title its class and method, for the report
 * @param method its place in the class file
 * @param loop its place among the method's jumps back
 */
@SuppressWarnings("ArrayRecordComponent") // Places are never compared.
public record LoopLocation(
    WeakReference<ClassLoader> loader,
    byte[] classFile,
    String title,
    int line,
    int method,
    int loop,
    int locals) {}
