<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.drawbridge</groupId>
    <artifactId>drawbridge-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>core-memory</artifactId>
  <name>Drawbridge guest memory</name>
  <description>Guest memory: backings, mappings, write tracking, ownership and host imports.</description>

  <properties>
    <!-- The tests of threads need the optimising compiler, which is what exposes a missing memory ordering. -->
    <argLine/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl</artifactId>
      <version>${lwjgl.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>

    <!-- Every system's natives, since Gradle ignores a profile for the system. -->
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-linux</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-linux-arm64</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-macos</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-macos-arm64</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-windows</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-windows-arm64</classifier><scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
