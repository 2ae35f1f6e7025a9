<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ventral</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.ventral.doom</artifactId>
  <name>Ventral Doom</name>

  <properties>
    <freedoom.home>/usr/share/games/doom</freedoom.home>
    <freedoom.url>https://github.com/freedoom/freedoom/releases/download/v0.12.1/freedoom-0.12.1.zip</freedoom.url>
    <freedoom.out>${project.build.outputDirectory}/org/ventral/doom/embedded</freedoom.out>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ventral</groupId>
      <artifactId>org.ventral.core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ventral</groupId>
      <artifactId>org.ventral.core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>pack-freedoom</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <!-- Runs only if the packer or its list is newer than the pack. -->
                <apply executable="${java.home}/bin/java" parallel="true" addsourcefile="false"
                       dest="${freedoom.out}" skipemptyfilesets="true" failonerror="true">
                  <arg file="src/build/PackFreedoom.java"/>
                  <arg file="src/build/freedoom-art.txt"/>
                  <arg file="${freedoom.out}"/>
                  <arg file="${freedoom.home}"/>
                  <arg value="${freedoom.url}"/>
                  <fileset dir="src/build" includes="PackFreedoom.java freedoom-art.txt"/>
                  <mergemapper to="freedoom.bin"/>
                </apply>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Where the tests of the JNI transport find its library. -->
          <additionalClasspathElements>
            <additionalClasspathElement>${root}/plugins/natives/linux.x86_64/target/classes</additionalClasspathElement>
          </additionalClasspathElements>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>src/**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <configuration>
          <sourceDirectories>
            <sourceDirectory>src/main/java</sourceDirectory>
            <sourceDirectory>src/build</sourceDirectory>
          </sourceDirectories>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
