package dev.drawbridge.cli;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiConstructor;
import japicmp.model.JApiField;
import japicmp.model.JApiMethod;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.CtField;
import javassist.CtMember;
import javassist.Modifier;

/** Lists the changes between two jars that keep a program from compiling or linking. Most are found by japicmp. */
final class ApiBreaks {
    /** These count only where the type is one that programs implement, and {@link #findNewDuties} sees to that. */
    private static final Set<JApiCompatibilityChangeType> NEW_ABSTRACT_METHODS = Set.of(
            JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE,
            JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE);

    private final List<String> breaks = new ArrayList<>();

    private ApiBreaks() {}

    /** @param neverImplemented the names of interfaces that may gain abstract methods */
    static List<String> between(Path oldJar, Path newJar, Set<String> neverImplemented) {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        ApiBreaks found = new ApiBreaks();
        for (JApiClass type : new JarArchiveComparator(options)
                .compare(new JApiCmpArchive(oldJar.toFile(), "old"), new JApiCmpArchive(newJar.toFile(), "new"))) {
            if (type.getOldClass().filter(old -> isVisible(old.getModifiers())).isPresent()) {
                found.findChanges(type);
                if (!neverImplemented.contains(type.getFullyQualifiedName())) {
                    type.getNewClass()
                            .ifPresent(now ->
                                    found.findNewDuties(type.getOldClass().orElseThrow(), now));
                }
            }
        }
        return found.breaks;
    }

    private void findChanges(JApiClass type) {
        String name = type.getFullyQualifiedName();
        add(name, type);
        add(name, type.getSuperclass());
        type.getInterfaces().forEach(parent -> add(name + " as " + parent.getFullyQualifiedName(), parent));
        for (JApiConstructor constructor : type.getConstructors()) {
            add("new " + name, constructor);
            compareGenerics("new " + name, constructor.getOldConstructor(), constructor.getNewConstructor());
        }
        for (JApiMethod method : type.getMethods()) {
            add(name + "." + method.getName(), method);
            compareGenerics(name + "." + method.getName(), method.getOldMethod(), method.getNewMethod());
        }
        for (JApiField field : type.getFields()) {
            add(name + "." + field.getName(), field);
            compareGenerics(name + "." + field.getName(), field.getOldFieldOptional(), field.getNewFieldOptional());
            // Programs were compiled with the old value.
            Object was = field.getOldFieldOptional()
                    .filter(old -> isVisible(old.getModifiers()))
                    .map(CtField::getConstantValue)
                    .orElse(null);
            if (was != null
                    && field.getNewFieldOptional()
                            .filter(now -> !Objects.equals(was, now.getConstantValue()))
                            .isPresent()) {
                breaks.add("%s.%s: no longer the constant %s".formatted(name, field.getName(), was));
            }
        }
    }

    /** japicmp lets some changes of a type argument pass. */
    private void compareGenerics(String name, Optional<? extends CtMember> was, Optional<? extends CtMember> now) {
        if (was.filter(member -> isVisible(member.getModifiers())).isPresent()
                && now.isPresent()
                && !Objects.equals(was.get().getGenericSignature(), now.get().getGenericSignature())) {
            breaks.add(name + ": other type arguments");
        }
    }

    private void add(String name, JApiCompatibility element) {
        for (JApiCompatibilityChange change : element.getCompatibilityChanges()) {
            if (!(change.isBinaryCompatible() && change.isSourceCompatible())
                    && !NEW_ABSTRACT_METHODS.contains(change.getType())) {
                breaks.add(name + ": " + change.getType());
            }
        }
    }

    /** Finds what would keep a wrapper from compiling, inherited methods included. */
    private void findNewDuties(CtClass was, CtClass now) {
        if (!was.isInterface() || isSealed(was)) {
            return;
        }
        if (isSealed(now)) {
            breaks.add(was.getName() + ": now sealed");
        }
        List<String> known = abstractMethods(was).toList();
        abstractMethods(now)
                .filter(method -> !known.contains(method))
                .forEach(method ->
                        breaks.add("%s.%s: abstract, and must be a default".formatted(was.getName(), method)));
    }

    private static Stream<String> abstractMethods(CtClass type) {
        return Stream.of(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(method -> method.getName() + method.getSignature());
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static boolean isSealed(CtClass type) {
        return type.getAttribute("PermittedSubclasses") != null;
    }
}
