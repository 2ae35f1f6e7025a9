package org.ventral.checks.inside;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each compile-only declaration exists in this KNIME, so that code compiled against them links. */
class DeclarationsCheck {
    private static final List<Path> CLASS_DIRECTORIES = Stream.of("declarations", "jackson", "ui")
            .map(module -> Checks.ROOT.resolve("target-platform/" + module + "/target/classes"))
            .toList();

    static List<String> listTypes() throws Exception {
        List<String> types = new ArrayList<>();
        for (Path directory : CLASS_DIRECTORIES) {
            try (Stream<Path> files = Files.walk(directory)) {
                files.map(file -> directory.relativize(file).toString())
                        .filter(name -> name.endsWith(".class"))
                        .forEach(name -> types.add(name.replace(".class", "").replace(File.separatorChar, '.')));
            }
        }
        return types;
    }

    @ParameterizedTest
    @MethodSource("listTypes")
    void matchesInstalledType(String name) throws Exception {
        Class<?> installed = Class.forName(name, false, getClass().getClassLoader());
        try (var loader = new ChildFirstClassLoader()) {
            Class<?> declared = Class.forName(name, false, loader);

            assertThat(declared).isNotSameAs(installed);
            assertThat(declared.isInterface()).isEqualTo(installed.isInterface());
            assertThat(getTypeHierarchy(installed).map(Class::getName))
                    .containsAll(getTypeHierarchy(declared).map(Class::getName).toList());
            assertThat(getTypeHierarchy(installed).flatMap(DeclarationsCheck::listMemberSignatures))
                    .containsAll(listMemberSignatures(declared).toList());
        }
    }

    private static Stream<Class<?>> getTypeHierarchy(Class<?> type) {
        return Stream.concat(
                Stream.of(type),
                Stream.concat(Stream.of(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .filter(Objects::nonNull)
                        .flatMap(DeclarationsCheck::getTypeHierarchy));
    }

    private static Stream<String> listMemberSignatures(Class<?> type) {
        return Stream.<Member[]>of(type.getDeclaredFields(), type.getDeclaredMethods(), type.getDeclaredConstructors())
                .flatMap(Arrays::stream)
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .map(DeclarationsCheck::formatSignature);
    }

    private static String formatSignature(Member member) {
        String name =
                Modifier.toString(member.getModifiers() & (Modifier.STATIC | Modifier.PUBLIC)) + " " + member.getName();
        if (member instanceof Field field) {
            return name + ": " + field.getType();
        }
        return name
                + Arrays.toString(((Executable) member).getParameterTypes())
                + (member instanceof Method method ? ": " + method.getReturnType() : "");
    }

    private static final class ChildFirstClassLoader extends URLClassLoader {
        ChildFirstClassLoader() throws Exception {
            super(new URL[0], DeclarationsCheck.class.getClassLoader());
            for (Path directory : CLASS_DIRECTORIES) {
                addURL(directory.toUri().toURL());
            }
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("org.knime.") && !name.startsWith("com.fasterxml.")) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }
}
