package org.ventral.node.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a component of a settings record whose type is another settings record, which several nodes can share. Its
 * settings are saved and shown as if the outer record declared them, so their keys must be unique in the node.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface NestedSettings {
    /** Added to each nested setting's {@link Setting#visibleWhen}. */
    String[] visibleWhen() default {};
}
