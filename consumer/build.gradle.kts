// The same project as pom.xml. `.ci/consumer --gradle` builds and runs it.
plugins { application }

repositories {
    mavenCentral()
    mavenLocal { content { includeGroup("dev.drawbridge") } }
}

dependencies {
    implementation(platform("dev.drawbridge:drawbridge-bom:0.1.0-SNAPSHOT"))
    implementation("dev.drawbridge:backend-vulkan")
}

sourceSets.main {
    java.srcDir("../examples/src/main/java/dev/drawbridge/examples")
    java.include("QuickStart.java", "**/Consumer.java", "module-info.java")
}

application.mainClass = "dev.drawbridge.examples.Consumer"
tasks.named<JavaExec>("run") { args("vulkan") }

if (findProperty("modular") == "true") {
    application.mainModule = "org.example.consumer"

    // Gradle puts every jar with a module-info on the module path, so the natives go into one jar without it.
    val natives = tasks.register<Jar>("natives") {
        archiveBaseName = "natives"
        from(configurations.runtimeClasspath.map { jars -> jars.filter { "-natives-" in it.name }.map(::zipTree) })
        exclude("META-INF/**")
    }
    tasks.named<JavaExec>("run") { classpath += files(natives) }
}
