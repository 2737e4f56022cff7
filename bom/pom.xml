<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of Jackson, Guava and JUnit would be imported with it. -->
  <groupId>dev.berth</groupId>
  <artifactId>berth-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <description>One version for all of Berth's libraries.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>eval-common</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-process</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>deepdesk-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>flowbench-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>userbench-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-langchain4j</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-sandbox</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-mcp</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-openenv</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-harbor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- So that spotless:apply passes over this module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
