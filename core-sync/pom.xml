<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.drawbridge</groupId>
    <artifactId>drawbridge-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>core-sync</artifactId>
  <name>Drawbridge core</name>
  <description>The recording API, the planner and the backend interface.</description>

  <dependencies>
    <dependency>
      <groupId>dev.drawbridge</groupId>
      <artifactId>core-memory</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>

    <!-- Only a backend that has a Device needs SPIR-V read, so that brings these and their natives. -->
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl-shaderc</artifactId><version>${lwjgl.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl-spvc</artifactId><version>${lwjgl.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl-shaderc</artifactId><version>${lwjgl.version}</version>
      <classifier>${lwjgl.natives}</classifier><scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl-spvc</artifactId><version>${lwjgl.version}</version>
      <classifier>${lwjgl.natives}</classifier><scope>test</scope>
    </dependency>
  </dependencies>
</project>
