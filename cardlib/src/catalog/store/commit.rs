//! The statements that store a plan. The caller has begun a transaction.

use foldhash::HashMap;
use sqlx::{QueryBuilder, query, query_as, query_scalar};

use super::database::Database;
use super::plan::Plan;
use super::record::{KeywordRecord, json};
use crate::card::asset::digest;
use crate::input::key;
use crate::report::{Diagnostic, Faults};

/// Rows in one statement. One by one, they take four times as long.
const INSERT_BATCH: usize = 500;

/// What the next revision will be called.
pub(super) struct Next {
    number: u32,
    pub stamp: String,
    pub hash: String,
    /// The id of each of the plan's members.
    pub ids: Vec<u32>,
}

impl Database {
    /// Joins each added card to the retired one with its name, so that it keeps that history.
    pub fn link_retired(&self, plan: &mut Plan<'_>, present: &[u32]) -> Result<(), Faults> {
        if plan.diff.added.is_empty() {
            return Ok(());
        }
        let select = query_as(
            "SELECT id, body ->> 'name' FROM card
            WHERE EXISTS (SELECT 1 FROM revision WHERE retired > 0)
                AND id NOT IN (SELECT value FROM json_each(?) UNION SELECT coalesce(previous, 0) FROM card)
            ORDER BY id",
        );
        let retired: Vec<(u32, String)> =
            self.run(async |to| select.bind(json(present)).fetch_all(to).await)?;
        let retired: HashMap<_, _> = retired.into_iter().map(|(id, name)| (key(&name), id)).collect();
        for member in plan.members.iter_mut().filter(|member| member.stored.is_none() && !retired.is_empty())
        {
            member.stored = retired.get(&key(&member.card.name)).copied();
        }
        Ok(())
    }

    pub fn next(&self, plan: &Plan<'_>, hash: String) -> Result<Next, Faults> {
        let select = query_as(
            "SELECT (SELECT coalesce(max(number), 0) + 1 FROM revision), (SELECT coalesce(max(id), 0) FROM card),
                lower(hex(randomblob(8)))",
        );
        let (number, mut last, stamp): (u32, u32, String) =
            self.run(async |to| select.fetch_one(to).await)?;
        let ids = plan.members.iter().map(|member| {
            last += u32::from(member.is_fresh);
            member.stored.filter(|_| !member.is_fresh).unwrap_or(last)
        });
        Ok(Next { number, stamp, hash, ids: ids.collect() })
    }

    /// `advance` is told of each further number of members that has been dealt with.
    pub fn add_revision(
        &self,
        plan: &Plan<'_>,
        next: &Next,
        sources: &str,
        advance: &dyn Fn(usize),
    ) -> Result<(), Faults> {
        self.add_pictures(plan)?;
        self.add_keywords(plan, next.number)?;
        let fresh: Vec<_> =
            plan.members.iter().zip(&next.ids).filter(|(member, _)| member.is_fresh).collect();
        advance(plan.members.len() - fresh.len());
        for batch in fresh.chunks(INSERT_BATCH) {
            let mut insert = QueryBuilder::new("INSERT INTO card (id, revision, previous, body) ");
            insert.push_values(batch, |mut row, &(member, &id)| {
                row.push_bind(id)
                    .push_bind(next.number)
                    .push_bind(member.stored)
                    .push_bind(plan.body(member.card));
            });
            self.run(async |to| insert.build().execute(to).await)?;
            advance(batch.len());
        }
        let counts =
            [plan.members.len(), plan.diff.added.len(), plan.diff.changed.len(), plan.diff.retired.len()];
        let insert = query(
            "INSERT INTO revision (number, hash, stamp, sources, factions, members, cards, added, changed, retired, imported)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'))",
        );
        let insert = insert.bind(next.number).bind(&next.hash).bind(&next.stamp).bind(sources);
        let insert = insert.bind(json(&plan.faction_records())).bind(json(&next.ids));
        let insert = counts.into_iter().fold(insert, |insert, count| insert.bind(count as u32));
        self.run(async |to| insert.execute(to).await.map(drop))
    }

    fn add_keywords(&self, plan: &Plan<'_>, revision: u32) -> Result<(), Faults> {
        if plan.keywords.is_empty() {
            return Ok(());
        }
        let records: Vec<_> = plan.keywords.iter().map(KeywordRecord::of).collect();
        let insert = query("INSERT INTO keyword_list (revision, body) VALUES (?, ?)");
        self.run(async |to| insert.bind(revision).bind(json(&records)).execute(to).await.map(drop))
    }

    fn add_pictures(&self, plan: &Plan<'_>) -> Result<(), Faults> {
        for (wanted, picture) in &plan.pictures.by_digest {
            let select = query_scalar("SELECT EXISTS (SELECT 1 FROM picture WHERE digest = ?)").bind(wanted);
            if self.run::<bool>(async |to| select.fetch_one(to).await)? {
                continue;
            }
            let bytes = picture.bytes()?;
            if digest(&bytes) != *wanted {
                let fault =
                    Diagnostic::error(format!("`{}` changed while it was being imported", picture.name()));
                return Err(fault.hint("nothing was changed; import again").into());
            }
            let insert =
                query("INSERT INTO picture (digest, bytes) VALUES (?, ?)").bind(wanted).bind(&*bytes);
            self.run(async |to| insert.execute(to).await)?;
        }
        Ok(())
    }
}
