<?xml version="1.0" encoding="UTF-8"?>
<config xmlns="http://www.knime.org/2008/09/XMLConfig" key="settings.xml">
    <config key="flow_stack"/>
    <config key="internal_node_subsettings">
        <entry key="memory_policy" type="xstring" value="CacheSmallInMemory"/>
    </config>
    <config key="model">
        <entry key="splits" type="xint" value="2"/>
        <entry key="candidates" type="xint" value="4"/>
        <entry key="region" type="xstring" value="V1"/>
    </config>
    <entry key="state" type="xstring" value="IDLE"/>
    <entry key="factory" type="xstring" value="org.ventral.knime.factories.BandedRidgeFactory"/>
    <entry key="node-name" type="xstring" value="Banded Ridge"/>
    <entry key="node-bundle-name" type="xstring" value="Ventral"/>
    <entry key="node-bundle-symbolic-name" type="xstring" value="org.ventral.knime"/>
    <entry key="node-bundle-vendor" type="xstring" value="Ventral"/>
    <entry key="node-feature-name" type="xstring" value="Ventral"/>
    <entry key="node-feature-symbolic-name" type="xstring" value="org.ventral.feature.feature.group"/>
    <entry key="node-feature-vendor" type="xstring" value="Ventral"/>
    <entry key="hasContent" type="xboolean" value="false"/>
    <config key="ports">
        <config key="port_1">
            <entry key="index" type="xint" value="1"/>
            <entry key="port_dir_location" type="xstring" isnull="true" value=""/>
        </config>
        <config key="port_2">
            <entry key="index" type="xint" value="2"/>
            <entry key="port_dir_location" type="xstring" isnull="true" value=""/>
        </config>
        <config key="port_3">
            <entry key="index" type="xint" value="3"/>
            <entry key="port_dir_location" type="xstring" isnull="true" value=""/>
        </config>
    </config>
    <config key="filestores">
        <entry key="file_store_location" type="xstring" isnull="true" value=""/>
        <entry key="file_store_id" type="xstring" isnull="true" value=""/>
    </config>
</config>
