package dev.afina.agent.setup;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a probe's slow path out of the program's compiled code. The build renames it to HotSpot's
 * own annotation, which the JVM obeys on the boot class path but javac does not offer.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface DontInline {}
