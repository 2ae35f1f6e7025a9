package org.ventral.formats.array;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;

/**
 * The groups, links, attributes and references of an HDF5 file, for conventions that are based on them. Paths have no
 * leading slash. Soft links are followed inside the file; external links are absent members.
 */
public final class Hdf5Tree {
    private static final int MAX_LINK_DEPTH = 16;

    private final Hdf5Object root;
    private final ArrayFile file;
    private final Map<String, ArrayVariable> variables = new HashMap<>();

    /** The members of each visited group by name, under the group's canonical path. */
    private final Map<String, Map<String, Hdf5Object.Link>> members = new HashMap<>();

    private Hdf5Tree(Hdf5Object root, String name) {
        this.root = root;
        file = new ArrayFile(name, Hdf5Reader.readVariables(root));
        file.variables().forEach(variable -> variables.put(variable.name(), variable));
    }

    public static Hdf5Tree open(Path file, OpenFiles openFiles) {
        String name = NameStrings.getFileName(file);
        return ArrayFile.translateErrors(name, () -> new Hdf5Tree(Hdf5Object.openRoot(file, openFiles), name));
    }

    public String getName() {
        return file.name();
    }

    /** The path without soft links; empty if nothing is there. */
    public Optional<String> resolvePath(String path) {
        return resolvePath(path, 0);
    }

    public Optional<ArrayVariable> findVariable(String path) {
        return resolvePath(path).map(variables::get);
    }

    /** Throws if the dataset {@code path} is absent, unreadable or text. */
    public NumericArray requireNumbers(String path) {
        ArrayVariable variable = findVariable(path).orElse(null);
        if (variable instanceof NumericArray numbers) {
            return numbers;
        }
        String reason = variable instanceof ArrayVariable.Unreadable unreadable
                ? unreadable.reason()
                : "is absent, not numeric, or stored in another file. Export the file with its data.";
        throw new InputException("'" + NameStrings.abbreviate(path) + "' in " + getName() + " " + reason);
    }

    /** The names of a group's members; empty if {@code group} is absent or a dataset. */
    public List<String> listMembers(String group) {
        return resolvePath(group)
                .map(path -> List.copyOf(readMembers(path).keySet()))
                .orElse(List.of());
    }

    /** The first element of an attribute of the existing object {@code path}; empty if it has no such attribute. */
    public String readAttribute(String path, String name) {
        return ArrayFile.translateErrors(
                getName(), () -> openObject(resolvePath(path).orElseThrow()).readTextAttribute(name));
    }

    /** For each object reference in the dataset {@code path}, the name of the member of {@code group} that it refers to. */
    public List<String> readReferences(String path, String group) {
        return ArrayFile.translateErrors("'" + NameStrings.abbreviate(path) + "' in " + getName(), () -> {
            Map<Long, String> names = new HashMap<>();
            readMembers(resolvePath(group).orElseThrow()).forEach((name, link) -> names.put(link.address(), name));
            ByteBuffer addresses = new Hdf5Dataset(openObject(resolvePath(path).orElseThrow())).readBytes();
            List<String> targets = new ArrayList<>();
            while (addresses.hasRemaining()) {
                targets.add(Objects.requireNonNull(
                        names.get(root.getStorage().readAddress(addresses)), "a reference leaves its group"));
            }
            return targets;
        });
    }

    private Optional<String> resolvePath(String path, int depth) {
        String current = "";
        for (String name : StringUtils.split(path, '/')) {
            Hdf5Object.Link link = readMembers(current).get(name);
            if (link == null || depth > MAX_LINK_DEPTH) {
                return Optional.empty();
            } else if (link.address() != UNDEFINED_ADDRESS) {
                current = current.isEmpty() ? name : current + "/" + name;
                continue;
            }
            Optional<String> target = link.softTarget().isEmpty()
                    ? Optional.empty()
                    : resolvePath(
                            link.softTarget().startsWith("/") ? link.softTarget() : current + "/" + link.softTarget(),
                            depth + 1);
            if (target.isEmpty()) {
                return target;
            }
            current = target.get();
        }
        return Optional.of(current);
    }

    private Map<String, Hdf5Object.Link> readMembers(String canonicalPath) {
        Map<String, Hdf5Object.Link> cached = members.get(canonicalPath);
        if (cached != null) {
            return cached;
        }
        Map<String, Hdf5Object.Link> links = new LinkedHashMap<>();
        ArrayFile.translateErrors(getName(), () -> openObject(canonicalPath).readLinks())
                .forEach(link -> links.put(link.name(), link));
        members.put(canonicalPath, links);
        return links;
    }

    private Hdf5Object openObject(String canonicalPath) {
        if (canonicalPath.isEmpty()) {
            return root;
        }
        String parent = canonicalPath.substring(0, Math.max(0, canonicalPath.lastIndexOf('/')));
        Hdf5Object.Link link =
                Objects.requireNonNull(readMembers(parent).get(NameStrings.getLastSegment(canonicalPath)));
        return new Hdf5Object(root.getStorage(), link.address());
    }
}
