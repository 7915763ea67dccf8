<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Outside the reactor and with no parent: it knows Drawbridge only as installed. .ci/consumer builds and runs it. -->
  <groupId>org.example</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <backend>vulkan</backend>
    <natives>natives-linux,natives-linux-arm64,natives-macos,natives-macos-arm64,natives-windows,natives-windows-arm64</natives>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.drawbridge</groupId>
        <artifactId>drawbridge-bom</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.drawbridge</groupId>
      <artifactId>backend-${backend}</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <id>quick-start</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/quick-start</outputDirectory>
              <resources>
                <resource>
                  <directory>../examples/src/main/java</directory>
                  <includes>
                    <include>**/QuickStart.java</include>
                  </includes>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compileSourceRoots>
            <compileSourceRoot>${project.build.sourceDirectory}</compileSourceRoot>
            <compileSourceRoot>${project.build.directory}/quick-start</compileSourceRoot>
          </compileSourceRoots>
        </configuration>
      </plugin>
      <!-- LWJGL's natives go in a folder of their own, since they belong on the class path. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <id>modules</id>
            <phase>compile</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <excludeClassifiers>${natives}</excludeClassifiers>
              <outputDirectory>${project.build.directory}/modules</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>natives</id>
            <phase>compile</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeClassifiers>${natives}</includeClassifiers>
              <outputDirectory>${project.build.directory}/natives</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
