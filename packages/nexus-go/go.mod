module github.com/rainlib/nexus/packages/nexus-go

go 1.24
