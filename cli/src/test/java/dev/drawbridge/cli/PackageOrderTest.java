package dev.drawbridge.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.drawbridge.Drawbridge;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The packages of {@code core-sync} depend one way. */
class PackageOrderTest {
    private static final String API = "dev.drawbridge";

    /** From the bottom. */
    private static final List<List<String>> LAYERS = List.of(
            List.of(API, API + ".format"),
            List.of(API + ".spi"),
            List.of(API + ".spi.device"),
            List.of(API + ".plan"),
            List.of(API + ".shader"),
            List.of(API + ".coherence"),
            List.of(API + ".engine"),
            List.of(API + ".capture"),
            List.of(API + ".record"));

    private static final JavaClasses CORE = new ClassFileImporter()
            .importUrl(Drawbridge.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(packages(0, LAYERS.size())).check(CORE);
    }

    @Test
    void noPackageUsesAHigherOne() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            noClasses()
                    .that(resideInAnyPackage(packages(layer, layer + 1)).and(not(equivalentTo(Drawbridge.class))))
                    .should()
                    .dependOnClassesThat(resideInAnyPackage(packages(layer + 1, LAYERS.size())))
                    .check(CORE);
        }
    }

    @Test
    void theWayInPointsBackToTheBuilderAlone() {
        noClasses()
                .that(equivalentTo(Drawbridge.class))
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage(packages(1, LAYERS.size())).and(not(name(API + ".record.BridgeBuilder"))))
                .check(CORE);
    }

    private static String[] packages(int fromLayer, int toLayer) {
        return LAYERS.subList(fromLayer, toLayer).stream().flatMap(List::stream).toArray(String[]::new);
    }
}
