<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job; these are the rules that it cannot see. -->
<module name="Checker">
  <module name="SuppressWarningsFilter"/>
  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UpperEll"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="PackageName"/>
    <module name="TypeName">
      <property name="format" value="^(?!.*(Utils?|Manager|Impl)$)[A-Z][a-zA-Z0-9]*$"/>
    </module>
    <!-- Everyday words, as one word of a camel-case or upper-case name. -->
    <module name="IllegalIdentifierName">
      <property name="format" value="^(?!.*(^|_|(?&lt;=[a-z0-9])(?=[A-Z]))(?i:(folder|wanted|patience|usual|damaged|refusal|refused?|crew|workshop|examiner|surroundings|recipe|ledger|ours|theirs|shown|rig|nearness|fewest|complaint|mistake)s?)($|[_0-9]|(?&lt;=[a-z])[A-Z]))"/>
      <message key="name.invalidPattern" value="''{0}'' contains an everyday word. Use the technical term, such as directory, expected, timeout, default, corrupt or rejected."/>
    </module>
    <module name="IllegalIdentifierName">
      <property name="format" value="^(?!(MOST|LEAST|LARGEST|SMALLEST|LONGEST)(_(?!SQUARES|RECENT|FREQUENT)|$)|(most|least)(?!Squares|Recent|Frequent)[A-Z]|places?$)"/>
      <message key="name.invalidPattern" value="''{0}'' is not standard vocabulary. Name a limit MAX_ or MIN_, and a position index."/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="format" value="\.to(Lower|Upper)Case\(\)|String\.format\(&quot;"/>
      <property name="message" value="Pass Locale.ROOT: results must not depend on the user''s locale."/>
    </module>
  </module>
</module>
