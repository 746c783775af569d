package dev.afina.agent.setup;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets HotSpot treat the elements of an array as constants once they are set. The build renames it
 * to HotSpot's own annotation, like {@link DontInline}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Stable {}
