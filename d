<?xml version="1.0" encoding="windows-1251"?><result outcome = "fail">cannot read a: No such file or directory</result>
