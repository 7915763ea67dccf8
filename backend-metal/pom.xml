<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.drawbridge</groupId>
    <artifactId>drawbridge-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>backend-metal</artifactId>
  <name>Drawbridge Metal backend</name>
  <description>Runs a plan on Metal through MoltenVK, or elsewhere within MoltenVK's limits, and makes MSL.</description>

  <dependencies>
    <!-- This brings MoltenVK for macOS. -->
    <dependency>
      <groupId>dev.drawbridge</groupId>
      <artifactId>backend-vulkan</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-spvc</artifactId>
      <version>${lwjgl.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>test-jar</id>
      <activation><property><name>!publish</name></property></activation>
      <dependencies>
        <dependency>
          <groupId>dev.drawbridge</groupId>
          <artifactId>backend-vulkan</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
