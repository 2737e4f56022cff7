<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.berth</groupId>
    <artifactId>berth-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>deepdesk-core</artifactId>
  <description>DeepDesk-Bench's scenarios, portal, workbook, tools and scorers.</description>

  <properties>
    <berth.module>dev.berth.deepdesk</berth.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.berth</groupId>
      <artifactId>eval-common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.poi</groupId>
      <artifactId>poi-ooxml</artifactId>
      <version>6.0.0</version>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
      <version>1.16</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-gfm-tables</artifactId>
      <version>0.33.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-to-jul</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.berth</groupId>
      <artifactId>berth-harbor</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The sweep of this module outlasts all the others, which would leave a core idle. -->
    <profile>
      <id>sweep</id>
      <activation>
        <property>
          <name>berth.sweep</name>
        </property>
      </activation>
      <properties>
        <forkCount>2</forkCount>
      </properties>
    </profile>

    <!-- For .ci/mutants. -->
    <profile>
      <id>mutants</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <jvmArgs>
                <jvmArg>-Xmx700m</jvmArg>
                <jvmArg>-XX:TieredStopAtLevel=1</jvmArg>
              </jvmArgs>
            </configuration>
            <executions>
              <execution>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
